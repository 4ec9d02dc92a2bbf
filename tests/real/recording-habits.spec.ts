import { text } from 'node:stream/consumers'
import { expect, test } from '../window/fixtures.ts'
import { replay, saveRecording, shownPage, startRecording } from '../window/recorder.ts'

const PAGE = `<script>function say(what) { navigator.sendBeacon('/hear', what) }</script>
  <style>tr button { visibility: hidden } tr:hover button { visibility: visible }</style>
  <button onmouseenter="setTimeout(() => (menu.hidden = false), 200)">More</button>
  <div id="menu" hidden style="position: absolute"><button onclick="say('export'); menu.hidden = true">Export</button></div>
  <table><tr><td>A-1<td><button onclick="say('A-1')">Edit</button><tr><td>A-2<td><button onclick="say('A-2')">Edit</button></table>
  <textarea aria-label="Chat" onkeydown="if (event.key === 'Enter' && !event.shiftKey) { say(value); value = ''; return false }"></textarea>
  <input type="date" aria-label="Day" id="day"><input type="range" aria-label="Volume" id="volume">
  <label><input type="radio" name="size" checked>Small</label><label><input type="radio" name="size" onchange="say('large')">Large</label>
  <button onclick="say(day.value + ' ' + volume.value)">Tell</button>
  <p oncontextmenu="say('menu'); return false">Parcel</p>
  <input aria-label="Code" oninput="if (value.length === 3) location = '/hear?' + value">`

test('late menus, a chat box, keys in place of the mouse, and typing that leaves the page are replayed', async ({
  desk,
  serve,
}) => {
  const heard: string[] = []
  const { base } = await serve({
    '/': PAGE,
    '/hear': async (request, response) =>
      void response.end(String(heard.push(`${request.url} ${await text(request)}`))),
  })
  await desk.makeSpace('Work', `${base}/`)
  await startRecording(desk)
  const page = await shownPage(desk, `${base}/`)
  const press = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await page.getByText('A-2').hover()
  await page.getByRole('button', { name: 'Edit' }).click()
  await page.getByText('More').hover()
  await page.getByText('Export').click()
  await page.getByLabel('Chat').click()
  await press('a', 'Shift+Enter', 'b', 'Enter', 'c', 'Enter', 'Tab')
  await page.keyboard.type('04052027')
  await page.getByLabel('Volume').click({ position: { x: 20, y: 8 } })
  await press('Tab', 'ArrowRight', 'Tab', 'Enter')
  await page.getByText('Parcel').click({ button: 'right' })
  await page.getByLabel('Code').click()
  await page.keyboard.type('123')
  await expect.poll(() => heard).toHaveLength(8)
  const done = heard.splice(0)

  const { steps } = await saveRecording(desk, 'habits')
  expect(steps.filter(({ action }) => action === 'hover')).toHaveLength(2)
  await replay(desk, 'habits')
  expect(heard.toSorted()).toEqual(done.toSorted())
})
