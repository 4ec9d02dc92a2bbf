import { z } from 'zod'
import { authority } from '../../shared/gate'
import { scheduleOutcome, timingSchema } from '../../shared/schedules'
import type { Database } from '../storage/database'

const scheduleRecord = z.object({
  id: z.string(),
  name: z.string(),
  task: z.union([z.object({ template: z.string() }), z.object({ hand: z.string() })]),
  /** Only the page can tell which typed text is a password, so the whole input is encrypted. */
  sealedInput: z.string(),
  /** The dotted paths of what is known to be one. */
  passwords: z.array(z.string()),
  /** The origin that it begins at. */
  site: z.string().optional(),
  timing: timingSchema,
  authority,
  handVersion: z.string(),
  lastSuccess: z.number().optional(),
  /** When its first run began, whatever came of it. */
  firstTry: z.number().optional(),
  last: scheduleOutcome.optional(),
  /** Found at a start, it is a run that was cut off. One that only waited for a sign-in has done nothing yet. */
  underWay: z.object({ runId: z.string().optional(), onlyWaited: z.boolean() }).optional(),
})
export type ScheduleRecord = z.infer<typeof scheduleRecord>

export class ScheduleStore {
  constructor(private readonly database: Database) {}

  all(): ScheduleRecord[] {
    const rows = this.database.prepare('SELECT schedule FROM schedules ORDER BY rowid').all()
    return rows.map(({ schedule }) => scheduleRecord.parse(JSON.parse(String(schedule))))
  }

  save(record: ScheduleRecord): void {
    this.database
      .prepare('INSERT INTO schedules VALUES (?, ?) ON CONFLICT DO UPDATE SET schedule = excluded.schedule')
      .run(record.id, JSON.stringify(record))
  }

  remove(id: string): void {
    this.database.prepare('DELETE FROM schedules WHERE id = ?').run(id)
  }
}
