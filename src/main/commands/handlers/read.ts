import { extname, join } from 'node:path'
import type { readCommands } from '../../../shared/commands/read'
import { HandError } from '../../../shared/errors'
import type { PictureFormat } from '../../browser/backend'
import { discoverClosedRoots } from '../../browser/discovery'
import type { Frame } from '../../browser/frame'
import { runInPage } from '../../browser/js'
import { persist } from '../../browser/refused'
import { screenshot } from '../../browser/screenshot'
import { snapshotText } from '../../browser/snapshot/snapshot'
import { withTarget } from '../../browser/targets'
import { visibleFrames } from '../../browser/visible-frames'
import { writeNew, writeWhole } from '../../files/write'
import type { Home } from '../../storage/home'
import type { Handlers } from '../call'
import { attendedPage } from './current-page'

const FORMATS: Record<string, PictureFormat> = { '.png': 'png', '.jpg': 'jpeg', '.jpeg': 'jpeg', '.webp': 'webp' }

function formatOf(path: string): PictureFormat {
  const format = FORMATS[extname(path).toLowerCase()]
  if (format) return format
  throw new HandError('invalid_input', `${path} does not name a picture format.`, {
    field: 'path',
    remedy: 'End the name in .png, .jpg or .webp.',
  })
}

export const readHandlers = (home: Home): Handlers<keyof typeof readCommands> => ({
  snapshotText: async (args, call) =>
    snapshotText(await attendedPage(call), args, call.cursor.space.passwords, call.deadline),

  async readText({ target }, call) {
    const page = await attendedPage(call)
    if (target !== undefined) {
      return withTarget(
        page,
        target,
        call.deadline,
        async ({ document, locator }) => {
          // An element that is drawn but empty has no size, and is still worth reading.
          const { node, label } = await document.ask('find', locator, { hiddenToo: 'ifRendered' })
          call.subject = label
          return document.ask('readText', node)
        },
        { hiddenToo: 'ifRendered' },
      )
    }
    return persist(call.deadline, async () => {
      const frames = [page.frames.main, ...(await visibleFrames(page))]
      await Promise.all(frames.filter((frame) => frame.localRoot === frame).map(discoverClosedRoots))
      const texts = await Promise.all(frames.map(async (frame) => (await frame.document()).ask('readText')))
      return texts.filter(Boolean).join('\n\n')
    })
  },

  async extractList({ itemSelector, fields }, call) {
    const page = await attendedPage(call)
    call.subject = itemSelector
    const rowsIn = async (frame: Frame) => (await frame.document()).ask('extractList', itemSelector, fields)
    return persist(call.deadline, async () => {
      const rows = await rowsIn(page.frames.main)
      return rows.length > 0 ? rows : (await Promise.all((await visibleFrames(page)).map(rowsIn))).flat()
    })
  },

  async captureScreenshot({ path, ...options }, call) {
    const format = path === undefined ? 'png' : formatOf(path)
    const { bytes, width, height } = await screenshot(await attendedPage(call), { ...options, format }, call.deadline)
    if (path !== undefined) await writeWhole(path, bytes)
    const stamp = new Date().toISOString().replaceAll(':', '.')
    call.subject = path ?? (await writeNew(join(home.results, 'screenshots'), `${stamp}.png`, bytes))
    return { path: call.subject, width, height }
  },

  async printPdf({ path }, call) {
    const page = await attendedPage(call)
    const bytes = await page.inTurn(call.deadline, () => page.host.printPdf())
    await writeWhole((call.subject = path), bytes)
    return { path, bytes: bytes.length }
  },

  async js({ source, args }, call) {
    const page = await attendedPage(call)
    call.deadline.check()
    page.actions++
    return runInPage(page, source, args, call.deadline)
  },
})
