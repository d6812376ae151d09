// A page's side of the service workers.

const SHORTEST_WAIT = 5_000, LONGEST_WAIT = 600_000; // milliseconds, between two looks

async function registrationOf(worker) {
  const found = await navigator.serviceWorker.getRegistration(worker);
  return found?.scope === new URL(".", worker).href ? found : undefined;
}

export async function register(worker) {
  return (await registrationOf(worker)) ?? navigator.serviceWorker.register(worker);
}

/** Once the worker that is being installed is running, or has failed. */
function settled(registration) {
  const worker = registration.installing ?? registration.waiting;
  return new Promise((done) => {
    const look = () => (!worker || ["activated", "redundant"].includes(worker.state)) && done();
    worker?.addEventListener("statechange", look);
    look();
  });
}

/**
 * Has a game kept, and watches for newer versions. `tell` is given `{ phase, newer, picturesLeftOut }` at each change.
 * The phase is saving, ready, unfinished or refused. `newer` is a version that this page is not yet part of.
 */
export class Keeper {
  #worker; #frontWorker; #tell; #registration; #timer;
  #failures = 0;
  #saving; // of a first visit, which is not ready until the site's own address opens too
  #shown; // the version that this page came from

  constructor(worker, frontWorker, tell) {
    [this.#worker, this.#frontWorker, this.#tell] = [worker, frontWorker, tell];
  }

  start() {
    for (const event of ["controllerchange", "message"]) {
      navigator.serviceWorker.addEventListener(event, () => this.#report());
    }
    const lookAfresh = () => {
      this.#failures = 0;
      this.#look();
    };
    addEventListener("online", lookAfresh);
    document.addEventListener("visibilitychange", lookAfresh);
    this.#look();
  }

  /** Whether the newest version is now the one in use. */
  take() {
    return this.#ask("take");
  }

  get #serving() {
    const { controller } = navigator.serviceWorker;
    return controller?.scriptURL === this.#worker ? controller : null;
  }

  async #ask(...question) {
    // Chromium may not tell a page of a worker that was being installed as the page loaded, until it asks again.
    this.#registration = (await registrationOf(this.#worker).catch(() => {})) ?? this.#registration;
    return new Promise((answered) => {
      // A newer worker waits until the tabs are closed, but it can answer already.
      // And one that another tab has just unregistered still serves this page.
      const worker = this.#registration?.waiting ?? this.#registration?.active ?? this.#serving;
      if (!worker) return answered(null);
      const { port1, port2 } = new MessageChannel();
      worker.addEventListener("statechange", () => worker.state === "redundant" && answered(null));
      port1.onmessage = (event) => answered(event.data);
      worker.postMessage(question, [port2]);
    });
  }

  async #report() {
    await this.#saving;
    const state = await this.#ask("state");
    if (!state) return false;
    this.#shown ??= state.using;
    const { id, version } = state.newest;
    const newer = id === this.#shown.id ? null : { id, version: version === this.#shown.version ? "" : version };
    this.#tell({ phase: state.isReady ? "ready" : "unfinished", newer, picturesLeftOut: state.picturesLeftOut });
    return state.isReady;
  }

  #watch() {
    const registration = this.#registration;
    registration.onupdatefound = () => this.#watch();
    if (registration.installing) registration.installing.onstatechange = () => this.#report();
  }

  /** Soon after a first failure, since a poor signal comes and goes, then less and less often. */
  #lookAgain(hasFailed) {
    this.#failures = hasFailed ? this.#failures + 1 : 0;
    const wait = hasFailed ? Math.min(SHORTEST_WAIT * 2 ** (this.#failures - 1), LONGEST_WAIT) : LONGEST_WAIT;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#look(), wait);
  }

  async #look() {
    if (document.hidden && this.#registration) return;
    try {
      // Once it has run, only the worker itself gives up its place, and it is not to be brought back.
      if (!this.#shown) this.#registration = await register(this.#worker);
    } catch (error) {
      if (!(error instanceof TypeError)) return this.#tell({ phase: "refused" }); // a TypeError is the network's
    }
    if (this.#registration) this.#watch();
    if (this.#registration && !this.#registration.active) {
      this.#tell({ phase: "saving" });
      this.#saving = settled(this.#registration).then(() => this.#keepFront());
    }
    if (!(await this.#report())) {
      this.#tell({ phase: "unfinished" });
      return this.#lookAgain(true);
    }
    const isNewest = await this.#ask("lookForNewer");
    if (isNewest === "previewed") return this.#giveWay();
    this.#lookAgain(!isNewest);
    if (await registrationOf(this.#worker)) await this.#report(); // unless the worker has given up its place
    await this.#keepFront();
  }

  /** The page does it, since Chromium may stall a worker that is to replace another while a page loads. */
  async #giveWay() {
    await this.#registration?.unregister();
    location.reload();
  }

  /** A game's folder may have been uploaded alone. */
  async #keepFront() {
    if (!(await registrationOf(this.#frontWorker)) && (await this.#ask("exists", this.#frontWorker))) {
      await register(this.#frontWorker).then(settled, () => {});
    }
  }
}
