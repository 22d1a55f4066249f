// The list of lessons is drawn again if it was missing progress that has only now been saved.

import { Saver } from "./saving.js";

new Saver(() => location.reload());

/** A link to one course unfolds it alone. */
function showCourse() {
  const courses = [...document.querySelectorAll(".learn-course")];
  const named = courses.find((course) => `#${course.id}` === location.hash);
  if (!named) return;
  for (const course of courses) course.open = course === named;
  named.scrollIntoView();
}

showCourse();
addEventListener("hashchange", showCourse);
