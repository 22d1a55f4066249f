// Keeping progress with the site.

import { request } from "../request.js";

/**
 * Gives `save(step)`, which says that the steps up to that one are done, and resolves to whether the
 * site has it. One goes at a time, since the first may be what gives the visitor a profile.
 */
export function saver(url, warning) {
  const press = crypto.getRandomValues(new Uint32Array(4)).join("-");
  let last = Promise.resolve();
  const send = (step) => request(url, { step, press }).then(() => "", ({ message }) => message).then((fault) => {
    warning.querySelector("span").textContent = fault && `Your progress is not saved. ${fault}`;
    warning.hidden = !fault;
    return !fault;
  });
  return (step) => (last = last.then(() => send(step)));
}
