import { expect, test } from '../support/fixtures.ts'
import { type Answer, checksOf, json, tell } from './support.ts'

const list = (more: object = {}) => ({
  itemSelector: 'li',
  fieldMappings: { name: 'b', price: 'i' },
  key: 'name',
  ...more,
})
/** `a b=2` is a row a with the price 1 and a row b with the price 2. */
const items = (rows: string): string =>
  rows.replaceAll(
    /([^\s=]+)(?:=(\S+))?/g,
    (_row, name: string, price = '1') => `<li><b>${name}</b> <i>${price}</i></li>`,
  )
const page = (rows: string, more = ''): string => `<h1>Stock</h1><ul>${items(rows)}</ul>${more}`

function linked(...pages: (string | Answer)[]): Record<string, Answer> {
  const pathOf = (index: number): string => (index === 0 ? '/' : `/?page=${index + 1}`)
  const next = (index: number): string =>
    index < pages.length - 1 ? `<a href="${pathOf(index + 1)}">Next</a>` : '<a class="disabled">Next</a>'
  return Object.fromEntries(
    pages.map((rows, index) => [pathOf(index), typeof rows === 'string' ? page(rows, next(index)) : rows]),
  )
}

/** A page whose script gets `more()`, which gives the rows of the next page, and `left`. */
const scripted = (script: string, pages: string[]): string =>
  page(
    pages[0] ?? '',
    `<button>More</button><script>
    const left = ${JSON.stringify(pages.slice(1).map(items))}
    const [list, button] = document.querySelectorAll('ul, button')
    const more = () => fetch('/').then(() => left.shift() ?? '')
    ${script}</script>`,
  )
const redrawn = (...pages: string[]): string =>
  scripted('button.onclick = async () => { list.innerHTML = await more(); button.disabled = !left.length }', pages)
const growing = (...pages: string[]): string =>
  scripted('button.onclick = async () => { list.innerHTML += await more(); button.hidden = !left.length }', pages)
const endless = (...pages: string[]): string =>
  '<style>li { height: 500px }</style>' +
  scripted(
    `new IntersectionObserver(async ([end]) => { if (end.isIntersecting) list.innerHTML += await more() }).observe(button)`,
    pages,
  )

test('a list is compared over all its pages @slow', async ({ hand, serve }) => {
  const byNext = { list: list({ pagination: { next: 'a' } }) }
  const byButton = { list: list({ pagination: { next: 'button' } }) }
  const [found, expected] = await tell(
    { hand, serve },
    {
      links: [
        byNext,
        [linked('a b', 'c d', 'e'), 'baseline'],
        [linked('e d', 'c b', 'a'), 'unchanged'],
        [linked('a b', ['Down', 500], 'e'), 'failed'],
        [linked('f a', ['Down', 500], 'e'), 'changed! +f partial'],
        [linked('f a', 'b c=2'), 'changed! -e -d ~c'],
      ],
      'a last page that leads to the first': [
        byNext,
        [{ '/': page('a', '<a href="/2">Next</a>'), '/2': page('b', '<a href="/">Next</a>') }, 'baseline'],
        [{ '/': page('a', '<a href="/2">Next</a>'), '/2': page('c', '<a href="/">Next</a>') }, 'changed! +c -b'],
      ],
      'numbered addresses': [
        { list: list({ pagination: { urlTemplate: '{BASE}/?page={page}' } }) },
        [linked('a b', 'c'), 'baseline'],
        [linked('a b', 'c d', 'e', ''), 'changed! +d +e'],
        [linked('a b', ['Not found', 404], 'e'), 'failed'],
        [linked('a b'), 'changed! -c -d -e'],
      ],
      'a limit of pages': [
        { list: list({ pagination: { next: 'a', maxPages: 2 } }) },
        [linked('a b', 'c d', 'e'), 'baseline partial'],
        [linked('f a', 'b c', 'd e'), 'changed! +f partial'],
      ],
      'a button that redraws': [
        byButton,
        [redrawn('a b', 'c d', 'e'), 'baseline'],
        [redrawn('a b', 'd e=2'), 'changed! -c ~e'],
      ],
      'a button that adds': [
        byButton,
        [growing('a b', 'c d', 'e'), 'baseline'],
        [growing('a b', 'c d', 'e f'), 'changed! +f'],
      ],
      scrolling: [
        { list: list({ pagination: { scroll: true } }) },
        [endless('a b', 'c d', 'e'), 'baseline'],
        [endless('a b', 'c d', 'e=2'), 'changed! ~e'],
      ],
    },
  )
  expect(found).toEqual(expected)
})

test('rows are filtered, tested by a column, and told apart', async ({ hand, serve }) => {
  const table = (body: string): string => `<table><tr><th>Name</th><th>Price</th></tr>${body}</table>`
  const [found, expected] = await tell(
    { hand, serve },
    {
      where: [
        { list: list({ where: { type: 'above', field: 'price', value: 5 } }) },
        [page('a=1 b=9'), 'baseline'],
        [page('a=2 b=9 c=3'), 'unchanged'],
        [page('a=6 b=4'), 'changed! +a -b'],
      ],
      'a condition on a column': [
        { list: list(), checkCondition: { type: 'below', field: 'price', value: 1200 } },
        [page('a=¥1,299 b=售罄'), 'baseline'],
        [page('a=¥999 b=售罄'), 'changed! ~a'],
        [page('a=¥998 b=售罄'), 'changed ~a'],
        [page('a=¥998 b=¥5'), 'changed! ~b'],
      ],
      twins: [{ list: list() }, [page('a b'), 'baseline'], [page('a a=2'), 'failed'], [page('b a'), 'unchanged']],
      'a table that says that it is empty': [
        { list: list({ itemSelector: 'tr', fieldMappings: { name: 'td' } }) },
        [table('<tr><td>a<td>1'), 'baseline'],
        ['', 'failed'],
        [table('<tr><td colspan="2">Loading…'), 'failed'],
        [table('<tr><td colspan="2">No orders'), 'changed! -a'],
      ],
      JSON: [
        { list: list({ itemSelector: 'data', fieldMappings: { name: 'id', price: 'offer.price' } }) },
        [json({ data: [{ id: 1, offer: { price: 5 } }, { id: 2 }] }), 'baseline'],
        [json({ message: 'Try later' }), 'failed'],
        [json({ data: [{ id: 3 }, { id: 1, offer: { price: 4 } }] }), 'changed! +3 -2 ~1'],
      ],
    },
  )
  expect(found).toEqual(expected)
  const [, check] = await checksOf({ hand, serve }, { list: list() }, [page('Pot=20'), page('Pot=18')])
  expect(check?.changed).toEqual([
    { key: 'Pot', row: { name: 'Pot', price: '18' }, cells: { price: { old: '20', new: '18' } } },
  ])
})
