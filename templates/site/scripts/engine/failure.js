/** What stands in place of a result. `code` is the one that `eval` gives; `label` and `slots` put it in words. */
export class Failure extends Error {
  constructor(code, slots = {}, label = code) {
    super(code);
    Object.assign(this, { code, slots, label });
  }
}

/** The result of the work, or its failure. */
export function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) return error;
    // A chain of calculators too long for the stack. Firefox has its own name for that.
    if (error instanceof RangeError || error.name === "InternalError") return new Failure("limit");
    throw error;
  }
}

export function unlessFailed(value) {
  if (value instanceof Failure) throw value;
  return value;
}
