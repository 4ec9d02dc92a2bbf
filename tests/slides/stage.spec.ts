import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { mergeTests } from '@playwright/test'
import { test as withAgents } from '../agents/agent.ts'
import { expect, test as withWindow } from '../window/fixtures.ts'
import { actions, square, TALK, UNRULY } from './decks.ts'

const test = mergeTests(withWindow, withAgents)

/** Draws each slide in the window, and lists whatever reaches beyond its place: each run of text, picture and box. */
const MEASURE = `async (id, slides) => {
  const root = document.querySelector('article').shadowRoot
  const [outside, texts] = [[], []]
  for (let to = 1; to <= slides; to++) {
    await hand.request('turnSlide', { id, to })
    root.innerHTML = (await hand.request('shownSlide', { id })).value.html
    await Promise.all(Array.from(root.querySelectorAll('img'), (picture) => picture.decode()))
    const { left, right, bottom } = root.querySelector('.body').getBoundingClientRect()
    const { top } = root.querySelector('.slide').getBoundingClientRect()
    for (const node of root.querySelectorAll('h1, .body *:not(svg *, br, wbr)')) {
      const range = new Range()
      if (!node.matches('svg')) range.selectNodeContents(node)
      for (const box of [node.getBoundingClientRect(), ...range.getClientRects()])
        if (box.width && (box.left < left - 1 || box.right > right + 1 || box.top < top || box.bottom > bottom + 1))
          outside.push(to + ' ' + node.nodeName)
    }
    texts.push(root.querySelector('.body').textContent)
  }
  return { outside, text: texts.join(' ') }
}`

const countedWords = (text: string): string[] => text.match(/w[a-z]+\d[\dx]*w/g)?.toSorted() ?? []

test('nothing overflows a slide in the window, and nothing is lost', async ({ desk }) => {
  const [{ id, slides = 0 } = {}] = await actions(desk.hand, [{ markdown: UNRULY }])
  await expect(desk.window.getByRole('article')).toContainText('wlist1w')
  const { outside, text } = await desk.window.evaluate<{ outside: string[]; text: string }>(
    `(${MEASURE})('${id}', ${slides})`,
  )
  await actions(desk.hand, [{ action: 'close' }])
  expect(slides).toBeGreaterThan(40)
  expect(outside).toEqual([])
  expect(countedWords(text)).toEqual(countedWords(UNRULY))
  expect(text.match(/W/g)).toHaveLength(1500)
})

test('an agent that may read a file may not read the pictures beside it', async ({ desk, connectAgent, tmp }) => {
  const inputPath = join(tmp, 'talk.md')
  writeFileSync(inputPath, '![a plot](plot.svg)')
  writeFileSync(join(tmp, 'plot.svg'), square('blue'))
  const agent = await connectAgent(desk.hand)
  const opened = agent.run(`return execHand('slideshow', ${JSON.stringify({ inputPath })})`)
  await desk.answer('Allow once')
  expect(await opened).toMatchObject({ shown: true, warnings: [expect.stringContaining('picturesFolder')] })
})

test('the stage waits while the person types an address', async ({ desk }) => {
  await desk.makeSpace('Work')
  await desk.field('Address bar').fill('localho')
  expect(await actions(desk.hand, [{ markdown: TALK }])).toMatchObject([{ shown: false }])
  await expect(desk.field('Address bar')).toBeFocused()
  await desk.field('Address bar').blur()
})

test('the person sees a talk, turns it by keys, and keeps a page that they are using', async ({ desk, serve }) => {
  const { window, hand } = desk
  const slide = window.getByRole('article', { name: 'Slide' })
  const { base } = await serve({ '/': '<button>Go</button>' })
  await desk.makeSpace('Work', base)
  await actions(hand, [{ markdown: TALK }, { action: 'highlight', slide: 2, text: 'Alder Bridge' }])
  await expect(window.getByRole('region', { name: 'Speaker notes' })).toContainText('Begin with the length.')
  await desk.expectViews([])
  const [mark, words] = [await slide.locator('.highlight').boundingBox(), await slide.locator('strong').boundingBox()]
  for (const side of ['x', 'y', 'width'] as const)
    expect(Math.abs((mark?.[side] ?? 0) - (words?.[side] ?? 99))).toBeLessThan(6)

  await slide.click()
  for (const [key, heading] of Object.entries({ ArrowRight: 'The load', End: '悬索的形状', PageUp: 'The load' })) {
    await window.keyboard.press(key)
    await expect(slide.getByRole('heading')).toHaveText(heading)
  }
  expect(await actions(hand, [{ action: 'full_screen' }])).toMatchObject([{ slide: 3, shown: true }])
  const stage = window.getByRole('region', { name: 'Stage' })
  await expect.poll(() => stage.boundingBox()).toMatchObject({ x: 0, y: 0 })
  await window.keyboard.press('Escape')
  await desk.button('Put aside, and show the page').click()
  await desk.expectViews([`${base}/`])

  await desk.click('button')
  expect(await actions(hand, [{ markdown: '# Another' }])).toMatchObject([{ shown: false }])
  await desk.button('Show', stage).click()
  await expect(slide).toContainText('Another')
  await actions(hand, [{ action: 'close' }])
  await expect(stage).toBeHidden()

  await desk.button('Hands', window.getByRole('navigation')).click()
  const recent = window.getByRole('region', { name: 'Recent tasks' })
  await expect(recent.getByRole('listitem').filter({ hasText: /slideshow/i })).toHaveText([/^Slideshow/])
})
