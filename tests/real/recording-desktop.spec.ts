import type { Locator } from '@playwright/test'
import { expect, test } from '../window/fixtures.ts'
import { replay, saveRecording, shownPage, startRecording } from '../window/recorder.ts'
import { LinuxDesktop } from './desktop.ts'

test("the system's own mouse and keyboard are recorded, in a select's popup and a frame of another site", async ({
  openDesk,
  serve,
  tmp,
}) => {
  const heard: unknown[] = []
  const { base } = await serve({
    '/': '<iframe src="{OTHER}/inner" width="600" height="300"></iframe>',
    '/inner': `<form action="/hear"><label>Size <select name="size"><option>Small<option>Medium<option>Large</select></label>
      <label>Name <input name="who"></label><label>Again <input name="again"></label><button>Go on</button></form>`,
    '/hear': (request, response) => void response.end(String(heard.push(request.url))),
  })
  const desktop = await LinuxDesktop.start(tmp, { hasTray: false })
  try {
    const desk = await openDesk('en', desktop.env)
    await desk.makeSpace('Work', `${base}/`)
    await startRecording(desk)
    const frame = (await shownPage(desk, `${base}/`)).frameLocator('iframe')
    const origin = await (await desk.app.browserWindow(desk.window)).evaluate((own) => own.getContentBounds())
    const xdotool = (...args: (string | number)[]) => desktop.run('xdotool', ...args.map(String))
    const click = async (locator: Locator, below = 0): Promise<void> => {
      const [box, [view]] = await Promise.all([locator.boundingBox(), desk.views()])
      if (!box || !view) throw new Error('It is not in view.')
      const [x, y] = [origin.x + view.bounds.x + box.x + 10, origin.y + view.bounds.y + box.y + 10 + below]
      await xdotool('mousemove', Math.round(x), Math.round(y), 'sleep', 0.1, 'click', 1)
    }

    await click(frame.getByLabel('Size'))
    await expect(frame.locator('select:open')).toBeVisible()
    await expect(async () => {
      await click(frame.getByLabel('Size'), 70)
      await expect(frame.getByLabel('Size')).toHaveValue('Large', { timeout: 1000 })
    }).toPass({ timeout: 10_000 })
    await click(frame.getByLabel('Name'))
    await xdotool('type', 'Ada')
    await xdotool('key', 'ctrl+a', 'ctrl+c', 'Tab', 'ctrl+v', 'Return')
    const sent = '/hear?size=Large&who=Ada&again=Ada'
    await expect.poll(() => heard).toEqual([sent])

    const { steps } = await saveRecording(desk, 'system')
    expect(steps.map(({ action }) => action).join(' ')).toBe('gotoAndWait selectOption fillInput fillInput pressKey')
    await replay(desk, 'system')
    expect(heard).toEqual([sent, sent])
    await desk.quit()
  } finally {
    desktop.stop()
  }
})
