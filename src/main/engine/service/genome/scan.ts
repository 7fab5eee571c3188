import { pacer, type Task } from '../../base/task.ts';

/** A pass over a genome that is taken in parts, so that a large one shows results on the way and costs nothing once left. */
export class Scan<Item> {
  private readonly items: Item[];
  private readonly visit: (item: Item) => void;
  private position = 0;

  constructor(items: Item[], visit: (item: Item) => void) {
    this.items = items;
    this.visit = visit;
  }

  /** From 0 to 1. */
  get done(): number {
    return this.items.length > 0 ? this.position / this.items.length : 1;
  }

  async advance(task: Task, count = this.items.length): Promise<void> {
    const end = Math.min(this.items.length, this.position + count);
    const pause = pacer(task);
    while (this.position < end) {
      this.visit(this.items[this.position]);
      this.position++;
      await pause();
    }
  }
}
