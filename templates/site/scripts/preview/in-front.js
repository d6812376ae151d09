/** Shows it over all that is open now, even a dialog, which no z-index can pass. */
export function inFront(element) {
  if (!element?.showPopover) return;
  element.popover = "manual";
  if (element.matches(":popover-open")) element.hidePopover();
  element.showPopover();
}
