// The list of lessons is drawn again if it was missing progress that has only now been saved.

import { Saver } from "./saving.js";

new Saver(() => location.reload());
