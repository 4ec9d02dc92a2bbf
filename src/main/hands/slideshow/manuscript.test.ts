import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { HandError } from '../../../shared/errors'
import { reportOf } from '../researcher/report'
import { readManuscript } from './manuscript'

async function read(markdown: string) {
  const warnings: string[] = []
  const picture = () => Promise.reject(new HandError('invalid_input', 'No.'))
  const { signal } = new AbortController()
  return { ...(await readManuscript(markdown, { picture, signal, warn: (text) => warnings.push(text) })), warnings }
}

const headingsOf = async (markdown: string) => (await read(markdown)).sections.map(({ heading }) => heading)

test.each([
  ['# A\n## B\n### b\n## C', ['A', 'B', 'C']],
  ['#\u00A0A\n##\u3000B', ['A', 'B']],
  ['# A\n### B\n### C', ['A', 'B', 'C']],
  ['# A\n## a subtitle\n---\ntext\n---\n## C\n\n---\n', ['A', '', 'C']],
  ['A\n===\n\nB\n---\ntext', ['A', 'B']],
  ['## A\n```\n---\n# no heading\n```', ['A']],
  ['<!-- first -->\n# A\n$$x$$\n# B', ['A', 'B']],
])('%j is cut into %j', async (markdown, headings) => {
  expect(await headingsOf(markdown)).toEqual(headings)
})

test('a file as people save it reads like a clean one', async () => {
  const clean = '---\ntitle: "Tolls"\ntags:\n  - a\n---\n# A\n\n- b\n\nNote: c\n'
  expect(await read(`\uFEFF${clean.replaceAll('\n', '\r\n')}`)).toEqual(await read(clean))
  expect(await read(clean)).toMatchObject({ title: 'Tolls', sections: [{ heading: 'A', notes: 'c' }] })
})

test("another program's settings, styles and layout are neither shown nor spoken", async () => {
  const deck = [
    '---\n# the look\nmarp: true\n---\n<!-- _class: lead -->\n<style>\nh1 { color: red }\n</style>\n\n# <!-- fit --> A',
    'layout: center\nclass: wide',
    '## B\n<div class="two">\n  one <span>two</span>\n</div>\n\n<img alt="plot" src="a.png"> ![bg right:40% map](b.png)',
    '`<div>` <script> <!-- .element: class="fragment" --> <!-- Say: hello -->\n\n--\n\nlast',
  ]
  const { sections } = await read(deck.join('\n\n---\n'))
  const shown = sections.map(({ heading, body }) => `${heading} ${body}`.replaceAll(/(?:<[^>]+>|\s)+/g, ' ').trim())
  expect(shown).toEqual(['A', 'B one two plot map', '&lt;div&gt; &lt;script&gt;', 'last'])
  expect(sections.map(({ notes }) => notes)).toEqual(['', '', 'Say: hello', ''])
})

test('a first slide between rules is kept', async () => {
  expect(await headingsOf('---\n# A\nSpeaker: Ada\n\n---\n# B')).toEqual(['A', 'B'])
})

test('a footnote goes to the slide that cites it, and a mark without a note is text', async () => {
  const { sections } = await read('## 增长[^gdp]\n\n[^a-z]\n\n## B\n\n[^gdp]: 统计局\n  年报\n[^2]: 未引用')
  expect(sections).toMatchObject([
    { heading: '增长<sup>1</sup>', body: '<p>[^a-z]</p>\n<p class="footnote"><sup>1</sup> 统计局\n年报</p>\n' },
    { heading: 'B', body: '<p class="footnote"><sup>2</sup> 未引用</p>\n' },
  ])
})

test('notes that share a label stay on their slides', async () => {
  const { sections } = await read('## A\n\nx[^1]\n\n[^1]: First\n\n## B\n\ny[^1]\n\n[^1]: Second')
  expect(sections.map(({ body }) => body.match(/First|Second/g))).toEqual([['First'], ['Second']])
})

test.each([
  ['> [!NOTE]\n> Mind it', '"callout">\n<p><strong>Note</strong><br>\nMind it</p>'],
  ['> [!warning]\n>\n> 小心', '"callout alarming">\n<p><strong>警告</strong></p>\n<p>小心</p>'],
  ['> [!tip]- Try this\n> Mind it', '<strong>Try this</strong>'],
])('the callout %j gets its title', async (source, html) => {
  expect((await read(source)).sections[0]?.body).toContain(html)
})

test('notes leave the slide', async () => {
  const [section] = (await read('## A <!-- one -->\n\n<!--\ntwo\n\nthree\n-->\nshown\n\n备注：four\n\n- five')).sections
  expect(section).toMatchObject({ body: '<p>shown</p>\n', notes: 'one\ntwo\nthree\nfour\nfive' })
})

test('a remark before a table stays on the slide', async () => {
  const [section] = (await read('Note: without tax\n\n| a |\n|---|\n| 1 |')).sections
  expect(section).toMatchObject({ body: expect.stringMatching(/without tax[^]*<table/), notes: '' })
})

test('each line of highlighted code stands alone', async () => {
  const [section] = (await read('```JS\n/* a\nb */ 1\n```')).sections
  expect(section?.body).toContain('data-line="2"><span class="hljs-comment">b */</span> <span class="hljs-number">1')
})

test('prices are text, Chinese is bold, and a bad formula keeps its source', async () => {
  const { sections, warnings } = await read(String.raw`From $5 to $10, **注意：**这里 $x^2$ $\nope$`)
  expect(sections[0]?.body).toMatch(/From \$5 to \$10, <strong>注意：<\/strong>这里 .*<svg.*<code>\$\\nope\$<\/code>/)
  expect(warnings).toEqual([expect.stringContaining('Undefined control sequence')])
})

test("the words of a report's sources stay as they are", async () => {
  const quotes = [{ text: 'Set $a$ to <b>1</b> <!-- now -->', url: 'https://a.example/' }]
  const synthesis = [{ statement: 'Note: it is set.', quotes }]
  const { sections } = await read(reportOf('Why?', { quotes, sources: [], failed: [], synthesis }))
  expect(sections[1]?.body).toMatch(/Note: it is set[^]*Set \$a\$ to &lt;b&gt;1&lt;\/b&gt; &lt;!-- now --&gt;/)
})

test('no Markdown makes an element or an attribute of its own choice', async () => {
  const pieces = [
    ...'\n"\'<>$`[]()!# |',
    '\n\n',
    '<img src=x>',
    '<div onclick=',
    '<!--',
    '<!-- _class: a -->',
    '<img src="x" alt="<b>">',
    '-->',
    '](javascript:x)',
    '```',
  ]
  const known =
    /<\/?(?:p|h\d|em|strong|code|br|a|ul|li|blockquote|span|pre|div)(?: (?:class|dir|style|data-line|role|aria-label)="[^"<>]*")*>|<svg[^]*?<\/svg>/g
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: 'max' }), async (parts) => {
      for (const { heading, body } of (await read(parts.join(''))).sections)
        expect((heading + body).replaceAll(known, '')).not.toContain('<')
    }),
    { seed: 11, numRuns: 300 },
  )
})

test('too many slides, or too many levels, are refused', async () => {
  await expect(read(`${'>'.repeat(200)} a`)).rejects.toThrow('nested too deeply')
  await expect(read('W'.repeat(400_000))).rejects.toThrow('A word has more than')
  await expect(read('## a\n'.repeat(501))).rejects.toThrow('more than 500 slides')
})
