// Just past each limit, the answer is that limit's own refusal.
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { strToU8, zipSync } from 'fflate'
import { afterAll, expect, test } from 'vitest'
// oxlint-disable-next-line no-restricted-imports -- scripts and their input are read by the client
import { readInput, readText } from '../client/cli/read-input'
import { parseVerb } from '../shared/commands/verbs'
import { checkTask } from '../shared/task-schema'
import { valueOfCell } from './batches/cells'
import { readLogin } from './browser/login/login-source'
import { readRows } from './files/rows'
import { readSource } from './market/sources'
import { addressesInText } from './monitors/address-list'
import { taskOfRecording } from './tasks/formats/recorder-import'

const MB = 2 ** 20
const folder = mkdtempSync(join(tmpdir(), 'limits-'))
afterAll(() => rmSync(folder, { recursive: true }))

/** A number is the size of a file of zeros, which takes no room. */
function file(name: string, content: string | Uint8Array | number): string {
  const path = join(folder, name)
  writeFileSync(path, typeof content === 'number' ? '' : content)
  if (typeof content === 'number') truncateSync(path, content)
  return path
}

const TABLE =
  '<row r="1"><c r="A1" t="str"><v>a</v></c><c r="B1" t="str"><v>b</v></c></row><row r="2"><c r="A2"><v>1</v></c></row>'
const STRAY = `${TABLE}<row r="20000"><c r="XFD20000"><v>1</v></c></row>`

/** The archive may claim another size for its last sheet than it has. */
function workbook(sheets: string[], claimedBytes = 0): string {
  const each = (tag: (at: number) => string): string => sheets.map((_, at) => tag(at)).join('')
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet'
  const parts = [
    [
      'xl/workbook.xml',
      `<workbook><sheets>${each((at) => `<sheet name="S${at}" r:id="r${at}"/>`)}</sheets></workbook>`,
    ],
    [
      'xl/_rels/workbook.xml.rels',
      `<Relationships>${each((at) => `<Relationship Id="r${at}" Type="${type}" Target="worksheets/${at}.xml"/>`)}</Relationships>`,
    ],
    ...sheets.map((rows, at) => [`xl/worksheets/${at}.xml`, `<worksheet><sheetData>${rows}</sheetData></worksheet>`]),
  ]
  // A compressed part can't claim more than about a thousand times its size.
  const level = claimedBytes > MB ? 0 : 6
  const zip = Buffer.from(
    zipSync(Object.fromEntries(parts.map(([name, text = '']) => [name, strToU8(text)])), { level }),
  )
  if (claimedBytes) zip.writeUInt32LE(claimedBytes, zip.lastIndexOf('PK\x01\x02') + 24)
  return file('a.xlsx', zip)
}

const nested = (levels: number): string => '['.repeat(levels) + ']'.repeat(levels)
const many = <Item>(count: number, item: Item): Item[] => Array.from({ length: count }, () => item)
const task = (steps: object[]): unknown => checkTask({ id: 'a', steps })
const CLICK = { action: 'click', target: '#a' }
const inLoops = (levels: number): object =>
  levels === 0 ? CLICK : { action: 'forEach', rows: '{{rows}}', steps: [inLoops(levels - 1)] }
const COOKIE = 'a.example\tFALSE\t/\tFALSE\t0\tid\t7\n'

test.each<[string, () => unknown, string]>([
  ['a script', () => readText(file('a.js', 32 * MB + 1)), 'over 32 MB'],
  ['an input', () => readInput(`@${file('a.json', 32 * MB + 1)}`), 'over 32 MB'],
  ["an input's depth", () => readInput(nested(201)), 'more than 200 levels'],
  ["an option's depth", () => parseVerb({ words: ['js', '1', '--args', nested(200)] }), 'more than 200 levels'],
  ['a file of rows', () => readRows(file('a.csv', 200 * MB + 1)), 'larger than 200 MB'],
  ['columns', () => readRows(file('a.csv', `${'a,'.repeat(16_384)}a`)), 'at most 16,384 columns'],
  ['a row', () => readRows(file('a.csv', `a\n${'b'.repeat(17 * MB)}`)), 'line 2: its row is over 16 MB'],
  ['rows', () => readRows(file('a.json', `[${'0,'.repeat(1_000_000)}0]`)), 'at most 1,000,000 rows'],
  // Each is cut short, so only a refusal before parsing names the limit.
  ['rows in a wrapper', () => readRows(file('a.json', `{"rows":[${'{},'.repeat(1_000_001)}`)), '1,000,000 rows'],
  ['columns of JSON', () => readRows(file('a.json', `[{${'"a":"\\",",'.repeat(16_385)}`)), '16,384 columns'],
  ['lists left open', () => readRows(file('a.json', '['.repeat(201))), 'more than 200 levels'],
  ["a row's depth", () => readRows(file('a.jsonl', `{"a":${nested(100_000)}}`)), 'more than 200 levels'],
  ['a zip bomb', () => readRows(workbook([TABLE], 500 * MB)), 'unpacks to more than 500 MB'],
  ['one that hides its size', () => readRows(workbook([TABLE + ' '.repeat(MB)], 500)), 'unexpected end of file'],
  ["a sheet's reach", () => readRows(workbook([STRAY])), 'reaches to XFD20000'],
  ['a task', () => task([{ action: 'js', source: '1'.repeat(4 * MB) }]), 'over 4 MB'],
  ['steps', () => task(many(1001, CLICK)), 'over 1000 steps'],
  ['steps in loops', () => task(many(501, inLoops(1))), 'over 1000 steps'],
  ['loops', () => task([inLoops(5)]), 'at most 4 deep'],
  ['a recording', () => taskOfRecording({ steps: many(3001, { type: 'click' }) }), 'over 3000 steps'],
  ['a pack', () => readSource(file('a.hand', 4 * MB + 1), AbortSignal.any([])), 'larger than 4096 KB'],
  ['a login file', () => readLogin(file('a.txt', 200 * MB + 1)), 'larger than 200 MB'],
  ['cookies', () => readLogin(file('a.txt', `${COOKIE.repeat(20_001)}never read`)), 'at most 20000 cookies'],
  ['origins', () => readLogin({ origins: many(5001, {}) }), 'at most 5000 origins'],
  ['addresses', () => addressesInText('a.example\n'.repeat(2001), 'a'), 'more than 2000 addresses'],
])('%s', async (_name, read, refusal) => {
  await expect(async () => read()).rejects.toMatchObject({
    code: 'invalid_input',
    message: expect.stringContaining(refusal),
  })
})

test('data as deep as the limit, and a sheet beside one that reaches too far, are read', async () => {
  expect(JSON.stringify(await readInput(nested(200)))).toBe(nested(200))
  expect(await readRows(workbook([TABLE, STRAY]))).toEqual([{ a: 1, b: null }])
})

test("a batch takes a formula's error for no empty cell", async () => {
  const path = workbook([`${TABLE}<row r="3"><c r="A3" t="e"><f>NA()</f><v>#N/A</v></c></row>`])
  const [, row] = await readRows(path, { keepsErrors: true })
  const words = { en: '', zh: '' }
  const parameter = { name: 'a', type: 'text', required: false, label: words, help: words } as const
  expect(() => valueOfCell(row?.a, parameter, folder)).toThrow('its formula gives #N/A')
})
