import { Deadline } from '../../shared/deadline'
import { HandError } from '../../shared/errors'
import { BROWSER_HAND, type Task, type Trigger } from '../../shared/hands'
import type { Run } from '../../shared/runs'
import type { CallContext, Reporter } from '../commands/call'
import type { Dispatcher } from '../commands/dispatcher'
import type { Gate } from '../gate/gate'
import type { Runs } from '../runs/runs'
import type { Secrets } from '../runs/secrets'
import type { Browsing } from './browser/browsing'
import { normalTask, type Plan, planOf } from './plan'
import type { Registry } from './registry'
import { passwordsIn, taskKey, typedPaths, withSecrets } from './sensitive'
import { Slots } from './slots'

export interface HandsParts {
  registry: Registry
  dispatcher: Dispatcher
  runs: Runs
  gate: Gate
  secrets: Secrets
  browsing(): Promise<Browsing>
}

export interface RunOptions {
  trigger: Trigger
  /** For the dates in its steps. The system's by default. */
  timezone?: string
  /** For a saved task: `plan.hand.version` when it was approved. A Hand that has changed since asks again. */
  approvedVersion?: string
  /** Hears of the run as soon as it has a record. */
  onBegin?(run: Run): void
}

export class Hands {
  readonly #slots = new Slots(3)

  constructor(private readonly parts: HandsParts) {}

  /** Checks that a task could be set off in this way, and tells what it will do. */
  async plan(given: Task, trigger: Trigger): Promise<Plan> {
    const task = normalTask(given)
    const hand = await this.parts.registry.find('template' in task ? BROWSER_HAND : task.hand)
    if ('problem' in hand) throw HandError.from(hand.problem)
    if (!hand.manifest.triggers[trigger])
      throw new HandError('permission_denied', `${hand.name} has no ${trigger} trigger.`)
    return planOf(task, hand)
  }

  async run(task: Task, caller: CallContext, { trigger, timezone, onBegin }: RunOptions): Promise<unknown> {
    const { hand, name, isTemplate, procedure, given, input } = await this.plan(task, trigger)
    const { runs, dispatcher, gate } = this.parts
    const { parameters } = procedure
    const browsing = await this.parts.browsing()
    const cursor = caller.cursor.branch()
    const { space } = cursor
    const withheld = typedPaths(parameters, given)
    const key = taskKey([name, space.id], given, withheld)
    const secrets = passwordsIn(parameters, given)
    const spec = {
      kind: isTemplate ? 'template' : 'hand',
      name,
      hand: hand.name,
      trigger,
      input: given,
      space,
      task: key,
      withheld,
      secrets,
      onBegin,
      isPending: true,
    } as const
    return runs.execute({ ...caller, cursor }, spec, async (recorded, run) => {
      using _slot = await this.#slots.take(recorded.signal)
      run.setStatus('running')
      const outer = { ...recorded, reporter: printingToLog(recorded.reporter) }
      const row = async <Result>(work: (context: CallContext) => Promise<Result>): Promise<Result> => {
        using deadline = new Deadline(hand.manifest.timeout, outer.signal)
        return await work({ ...outer, signal: deadline.signal })
      }
      const revealed = withSecrets(parameters, input, browsing.secretsFor(outer))
      const job = {
        config: hand.config,
        run,
        dispatcher,
        gate,
        browsing,
        row,
        timezone,
        lastSuccess: runs.lastSuccess(key),
        keepsLastTab: caller.caller === 'person',
      }
      const work = (context: CallContext) => procedure.run(revealed, { ...job, context })
      return await (procedure.isBatch ? work(outer) : row(work))
    })
  }
}

/** A Hand's standard output is its result alone. */
const printingToLog = (reporter: Reporter): Reporter => ({
  ...reporter,
  print: (message) => reporter.log({ level: 'info', message }),
})
