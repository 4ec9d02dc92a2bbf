import { join } from 'node:path'
import { monitorHandlers } from '../monitors/handlers'
import { Monitors } from '../monitors/monitors'
import type { MonitorParts } from '../monitors/parts'
import { PictureFiles } from '../monitors/picture-files'
import { MonitorStore } from '../monitors/store'
import { StepSecrets } from '../runs/steps/step-secrets'
import type { ScheduleParts } from './schedules'

/** Builds the monitors. The scheduler starts and stops them. */
export function composeMonitors(given: ScheduleParts) {
  const { database, home, dispatcher, browsing } = given
  const { redactor } = given.secrets
  const pictures = new PictureFiles(join(home.results, 'monitors'))
  const loadEngine: MonitorParts['engine'] = async () => {
    const [{ Observer }, { Checker }] = await Promise.all([
      import('../monitors/read/observer'),
      import('../monitors/checker'),
    ])
    const observer = new Observer({ dispatcher, secrets: new StepSecrets(given) }, browsing)
    return { observer, checker: new Checker(observer, pictures, redactor) }
  }
  let engine: ReturnType<typeof loadEngine> | undefined
  const parts = {
    ...given,
    pictures,
    redactor,
    store: new MonitorStore(database),
    engine: () => (engine ??= loadEngine()),
  }
  const monitors = new Monitors(parts)
  return { parts: { monitors }, handlers: monitorHandlers(monitors, parts), start() {}, shutDown() {} }
}
