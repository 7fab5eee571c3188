import { connect } from './sqlite.ts';

const HELD_ITEMS = 200_000;

/** Groups more items by key than memory holds, in a temporary file that the system removes. */
export class Spool<Item> {
  readonly keys = new Set<number>();
  private readonly db = connect('');
  private held = new Map<number, Item[]>();
  private heldCount = 0;

  constructor() {
    this.db.exec('CREATE TABLE spool (key INTEGER, items TEXT); CREATE INDEX spool_by_key ON spool (key)');
  }

  add(key: number, item: Item): void {
    if (!this.held.get(key)?.push(item)) this.held.set(key, [item]);
    this.keys.add(key);
    if (++this.heldCount < HELD_ITEMS) return;
    const insert = this.db.prepare('INSERT INTO spool VALUES (?, ?)');
    this.db.transaction(() => {
      for (const [each, items] of this.held) insert.run(each, JSON.stringify(items));
    })();
    [this.held, this.heldCount] = [new Map(), 0];
  }

  of(key: number): Item[] {
    const stored = this.db
      .prepare<[number], string>('SELECT items FROM spool WHERE key = ? ORDER BY rowid')
      .pluck()
      .all(key);
    return [...stored.flatMap((items): Item[] => JSON.parse(items)), ...(this.held.get(key) ?? [])];
  }

  [Symbol.dispose](): void {
    this.db.close();
  }
}
