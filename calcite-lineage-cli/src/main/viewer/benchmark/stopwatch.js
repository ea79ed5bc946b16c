const OPEN_TARGET = 2000;
const CLICK_TARGET = 100;
/** A person needs at least this long between two clicks. */
const PAUSE = 400;

/** Runs in the page: notes when the first frame with a new address and an element is painted. */
function watch({ selector, from }) {
  globalThis.painted = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`nothing matches ${selector}`)), 60_000);
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => resolve(performance.now());
    const check = () =>
      location.href !== from && document.querySelector(selector)
        ? afterPaint.port2.postMessage(0)
        : requestAnimationFrame(check);
    requestAnimationFrame(check);
  });
  addEventListener("click", (event) => (globalThis.clicked = event.timeStamp), {
    capture: true,
    once: true,
  });
}

const sorted = (numbers) => numbers.map(Math.round).sort((a, b) => a - b);
const median = (numbers) => sorted(numbers)[numbers.length >> 1];

/**
 * Times actions up to the painted frame that has a selector's element. It also notes the processor
 * time of the page's thread, which a busy machine changes far less.
 */
export class Stopwatch {
  #actions = new Map();
  #session;

  async open(browser, name, address, selector) {
    const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
    this.#session = await page.context().newCDPSession(page);
    await this.#session.send("Performance.enable", { timeDomain: "threadTicks" });
    await page.addInitScript(watch, { selector });
    await page.goto(address);
    const ms = await page.evaluate(() => globalThis.painted);
    this.#note(name, OPEN_TARGET, ms, await this.#processorTime());
    return page;
  }

  async click(name, target, selector) {
    const page = target.page();
    await target.hover();
    await page.waitForTimeout(PAUSE);
    await page.evaluate(watch, { selector, from: page.url() });
    const before = await this.#processorTime();
    await page.mouse.down();
    await page.mouse.up();
    const ms = await page.evaluate(async () => (await globalThis.painted) - globalThis.clicked);
    this.#note(name, CLICK_TARGET, ms, (await this.#processorTime()) - before);
  }

  /** Prints the times, and says whether each median meets its target. */
  report() {
    const rows = [...this.#actions].map(([name, { target, elapsed, processor }]) => [
      name,
      {
        samples: elapsed.length,
        "median ms": median(elapsed),
        "worst ms": sorted(elapsed).at(-1),
        "median CPU ms": median(processor),
        "worst CPU ms": sorted(processor).at(-1),
        "target ms": target,
      },
    ]);
    console.table(Object.fromEntries(rows));
    return rows.every(([, row]) => row["median ms"] <= row["target ms"]);
  }

  async #processorTime() {
    const { metrics } = await this.#session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  }

  #note(name, target, elapsed, processor) {
    if (!this.#actions.has(name)) this.#actions.set(name, { target, elapsed: [], processor: [] });
    this.#actions.get(name).elapsed.push(elapsed);
    this.#actions.get(name).processor.push(processor);
  }
}
