import { execFile } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { promisify } from 'node:util'
import { parse } from 'yaml'
import { expect, type Hand, test } from '../support/fixtures.ts'
import { NODE, ROOT } from '../support/runtime.ts'
import { INVOICE, shop } from './shop.ts'

const read = (path: string): string => readFileSync(join(ROOT, 'resources', path), 'utf8')
const GUIDES = readdirSync(join(ROOT, 'resources/guides')).map((name) => `guides/${name}`)

/** Every fenced block, named by its file and its heading. */
const EXAMPLES = ['SKILL.md', ...GUIDES].flatMap((path) =>
  read(path)
    .split(/^## /m)
    .flatMap((section) =>
      Array.from(section.matchAll(/^ *```(\w*)\n(.*?)^ *```$/gms), ([, language, code = '']) => ({
        title: `${basename(path, '.md')}: ${section.split('\n')[0]}`,
        language,
        code,
      })),
    ),
)

interface Outcome {
  /** The lines of standard output. */
  printed: string[]
  base: string
  folder: string
  file(name: string): Buffer
  hand: Hand
}

/** What an example must have printed, what the shop must have been told, and what else must hold. */
interface Expected {
  printed?: string[]
  told?: string[]
  check?(outcome: Outcome): void | Promise<void>
}

const sizeOfPng = (png: Buffer): number[] => [png.readUInt32BE(16), png.readUInt32BE(20)]

const EXPECTED: Record<string, Expected> = {
  'SKILL: Look, then act': {
    check: ({ printed }) => expect(printed.join('\n')).toMatch(/\[textbox\] "Search"[^]*navigated[^]*"Blue mug"/),
  },
  'SKILL: Do several steps in one script': {
    printed: ['2 products'],
    check: ({ file, base }) => expect(String(file('products.csv'))).toContain(`Red mug,${base}/Red`),
  },
  'SKILL: Keep notes on a site': {
    check: async ({ hand }) => expect(await hand.must(['learnings', 'read'])).toContain('Search has no button'),
  },
  'SKILL: Keep a job as a task': {
    check: ({ printed }) =>
      expect(JSON.parse(printed.join(''))).toEqual({ rows: [{ name: 'Blue cup' }, { name: 'Red cup' }] }),
  },
  'SKILL: Keep a helper': {
    check: async ({ hand }) => expect(await hand.run(`return searchShop('cup')`)).toEqual(['Blue cup', 'Red cup']),
  },
  'screenshots: The viewport, the whole page or one element': {
    check({ file }) {
      expect(sizeOfPng(file('view.png'))).toEqual([1280, 720])
      expect(sizeOfPng(file('page.png'))[1]).toBe(2000)
      expect(sizeOfPng(file('chart.png'))).toEqual([300, 150])
    },
  },
  'screenshots: Click what you see': {
    told: ['120,80'],
    check: ({ file }) => expect(sizeOfPng(file('marked.png'))).toEqual([1280, 720]),
  },
  'tabs: Work in two tabs': { printed: ['["Orders"]'] },
  'tabs: Follow a popup': { printed: ['Terms of sale', 'Orders'] },
  'dialogs: Read it, then answer': { printed: ['Lose the draft?'], told: ['false'] },
  'dialogs: Answer a prompt': { told: ['March order'] },
  'dialogs: A dialog that the page draws': { told: ['started'] },
  'dropdowns: Choose one option or several': { told: ['no', 'Monday,Friday', 'Rail'] },
  'dropdowns: A menu without roles': { told: ['Gift box'] },
  'frames: Act in a frame': { told: ['A-17 is open'] },
  'frames: The same control in the page and in a frame': { told: ['frame'] },
  'frames: Run code in a frame': { printed: ['Invoices'] },
  'cross-site-frames: Act and read': { printed: ['NO-4411 is in Oslo'] },
  'cross-site-frames: Run code': { printed: ['Carrier'] },
  'shadow-dom: Open roots': { told: ['SPRING'] },
  'shadow-dom: Closed roots': { told: ['chat'] },
  'uploads: A file input': { told: ['mug,9.50'] },
  'uploads: Several files through a button': { told: ['prices.csv,notes.txt'] },
  'downloads: Save a file and read it': { printed: ['[{"number":"A1","item":"mug"}]'] },
  'downloads: Fetch only what is new': {
    check: ({ folder }) => expect(readdirSync(join(folder, 'invoices'))).toEqual(['1001.pdf', '1002.pdf']),
  },
  'dragging: One element onto another': { printed: ['Order mugs'] },
  'dragging: To a point': { printed: ['75%'] },
  'scrolling: The page or one pane': { printed: ['{"x":0,"y":600}', '{"x":0,"y":200}'] },
  'scrolling: A list that loads as you go': { printed: ['["Post 1","Post 2","Post 3","Post 4"]'] },
  'cookies: Set and read': { printed: ['["currency","session"]'], told: ['currency=EUR'] },
  'cookies: Copy a login': { printed: ['Welcome back'], told: ['', 'session=ada'] },
  "network: Fetch with the Space's cookies": { printed: ['2'] },
  'network: Read what the page asked for': {
    check: ({ printed, base }) => expect(printed).toEqual([expect.stringMatching(/^200 /), `["${base}/api/posts"]`]),
  },
  'network: Find what went wrong': {
    check: ({ printed, base }) => expect(printed).toEqual([`load GET ${base}/gone answered 404`]),
  },
  'network: Block or answer requests': { told: ['no advert', 'photo'] },
  'pdf: Print a page': { check: ({ file }) => expect(String(file('report.pdf'))).toMatch(/^%PDF[^]*Report[^]*%%EOF/) },
  'pdf: Save a linked PDF': { check: ({ file }) => expect(String(file('invoices/1001.pdf'))).toBe(INVOICE) },
  'viewport: See the narrow layout': { printed: ['390 844 Menu'] },
}

async function runInShell(code: string, { home }: Hand, cwd: string): Promise<string> {
  const env = { ...process.env, BROWSER_HAND_HOME: home, NODE, ROOT }
  const script = `hand() { "$NODE" "$ROOT/out/client/hand.cjs" "$@"; }\n${code}`
  return (await promisify(execFile)('sh', ['-ec', script], { cwd, env })).stdout
}

test('SKILL.md keeps to the Agent Skills specification, and links each guide', () => {
  const [, front = '', body = ''] = /^---\n(.*?)\n---\n(.*)$/s.exec(read('SKILL.md')) ?? []
  expect(parse(front)).toEqual({
    name: 'browser-hand',
    description: expect.stringMatching(/^.{1,1024}$/),
    license: 'MIT',
    compatibility: expect.stringMatching(/^.{1,500}$/),
  })
  expect(body.split('\n').length).toBeLessThan(500)
  expect(Array.from(body.matchAll(/\]\((.+?)\)/g), ([, link]) => link).sort()).toEqual(GUIDES.toSorted())
})

test('each example has its check, and each guide an example', () => {
  expect(EXAMPLES.map(({ title }) => title).sort()).toEqual(Object.keys(EXPECTED).sort())
  expect(new Set(EXAMPLES.map(({ title }) => title.split(':')[0])).size).toBe(GUIDES.length + 1)
})

for (const { title, language, code } of EXAMPLES) {
  test(`example in ${title}`, async ({ hand: shared, startHand, serve, tmp }) => {
    test.skip(language === 'sh' && process.platform === 'win32', 'It needs a POSIX shell.')
    // What these keep would reach the other tests.
    const hand = title.startsWith('SKILL: Keep') ? await startHand() : shared
    const { routes, told } = shop()
    const { base } = await serve(routes)
    writeFileSync(join(tmp, 'prices.csv'), 'mug,9.50')
    writeFileSync(join(tmp, 'notes.txt'), 'Fragile')
    const source = code.replaceAll('https://shop.example', base)
    expect(source).not.toContain('https://')
    const output = await (language === 'sh'
      ? runInShell(source, hand, tmp)
      : hand.must(['run', '-'], { stdin: source, cwd: tmp }))

    const expected = EXPECTED[title] ?? {}
    const printed = output.trimEnd().split('\n')
    if (expected.printed) expect(printed).toEqual(expected.printed)
    if (expected.told) await expect.poll(() => told.toSorted()).toEqual(expected.told.toSorted())
    await expected.check?.({ printed, base, hand, folder: tmp, file: (name) => readFileSync(join(tmp, name)) })
  })
}
