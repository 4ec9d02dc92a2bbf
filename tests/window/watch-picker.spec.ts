import { expect, test } from './fixtures.ts'
import { found, gistOf, pickPart } from './watching.ts'

const each = <Item>(items: Item[], html: (item: Item, number: number) => string): string =>
  items.map((item, index) => html(item, index + 1)).join('')

const stats = (...pairs: string[][]): string =>
  `<div>${each(pairs, ([name, value]) => `<div class="stat"><h4>${name}</h4><span ${name === 'Open' ? 'it' : ''}>${value}</span></div>`)}</div>`

/** A page when it is picked on, and later. What is meant has the attribute `it`. */
const PARTS: Record<string, [now: string, later: string, value: string]> = {
  'a class that says the value': [
    `<p class="note">Ships today</p><p class="stock in-stock" it>In stock</p>`,
    `<p class="note">Ships today</p><p class="stock sold-out">Sold out</p>`,
    'Sold out',
  ],
  'a label and a class that repeat it': [
    `<main><b>Order</b> <b class="tag tag-shipped" aria-label="Status: shipped" it>Shipped</b></main>`,
    `<main><b>New!</b> <b>Order</b> <b class="tag tag-lost" aria-label="Status: lost">Lost</b></main>`,
    'Lost',
  ],
  'made-up ids and classes': [
    `<div id=":r1:" class="css-1x9ab2"><h1>Pot</h1><div id="buy"><span id="p83412" class="sc-a1bcd" it>€20</span></div></div>`,
    `<div>Sale!</div><div id=":r7:" class="css-8y1zq4"><h1>Pot</h1><div id="buy"><span id="p11873" class="sc-k9xyz">€18</span></div></div>`,
    '€18',
  ],
  'a price in pieces': [
    `<p><span class="price"><span>$</span><span class="whole" it>19</span><span>.99</span></span> each</p>`,
    `<p><span class="price"><span>$</span><span class="whole">19</span><span>.49</span></span> each</p>`,
    '$19.49',
  ],
  'a figure among cards that change places': [
    stats(['Paid', '3'], ['Open', '12'], ['Late', '1']),
    stats(['Open', '14'], ['Late', '1'], ['Paid', '3']),
    '14',
  ],
  'a fact in a table of them': [
    `<table><tr><th>Colour<td>Red<tr><th>Stock<td it>Plenty<tr><th>Size<td>L</table>`,
    `<table><tr><th>Stock<td>None<tr><th>Size<td>L</table>`,
    'None',
  ],
  'a term’s value': [
    `<dl><dt>Colour<dd>Red<dt>Stock<dd it>4</dl>`,
    `<dl><dt>Size<dd>L<dt>Colour<dd>Red<dt>Stock<dd>2</dl>`,
    '2',
  ],
}

const ORDERS = ['Mug', 'Pot', 'Jug', 'Pan']

const LISTS = {
  'a table that numbers its rows': {
    html: `<table><tr><th>序号<th>商品<th>订单号<th>金额<th>更新<th>操作${each(ORDERS, (name, n) => `<tr class="unpaid"><td>${n}<td it>${name}<td>SO${n}88<td>¥${n}.50<td>${n}分钟前<td><button>编辑</button>`)}</table>
      <div><a href="?1">1</a> <a href="?2">2</a> <a href="?2" next>下一页</a> <a href="?9">»</a></div>`,
    gist: { count: 4, key: ['订单号'], columns: ['商品', '订单号', '金额'], leftOut: ['序号', '更新', '操作'] },
  },
  'a table whose rows need two columns': {
    html: `<table><thead><tr><th>Shop<th>Item<th>Stock<tbody>${each(ORDERS, (_, n) => `<tr><td it>${n > 2 ? 'North' : 'South'}<td>${n % 2 ? 'Mug' : 'Pot'}<td>${7 * n}`)}</table>
      <ul class="pagination"><li><a href="?0">‹</a><li><a href="?2" next>›</a><li><a href="?9">»</a></ul>`,
    gist: { count: 4, key: ['Shop', 'Item'], columns: ['Shop', 'Item', 'Stock'], leftOut: [] },
  },
  'an old table whose headings are only bold, and whose buttons say its state': {
    html: `<table><tr><td><b>编号</b><td><b>名称</b><td><b>状态</b>${each(ORDERS, (name, n) => `<tr><td>B0${n}<td it>${name}<td><button>待审</button>`)}</table>`,
    gist: { count: 4, key: ['编号'], columns: ['编号', '名称', '状态'], leftOut: [] },
  },
  'stories that take two rows each': {
    html: `<table>${each(ORDERS, (name, n) => `<tr class="story"><td class="rank">${n}.<td><a class="title" href="/${name}" it>On the ${name}</a><tr><td><td>${n} points`)}</table>`,
    gist: { count: 4, key: ['link'], columns: ['title', 'link'], leftOut: ['rank'] },
  },
  'a table with no rows yet': {
    html: `<table><thead><tr><th>Customer<th>Order no.<tbody><tr><td colspan=2 it>No data</table>`,
    gist: { count: 0, key: ['Order no.'], columns: ['Customer', 'Order no.'], leftOut: [] },
  },
  'posts with their ages, beside a carousel': {
    html: `<div class="carousel"><button>Next</button></div><main>${each(ORDERS, (name, n) => `<article><h2><a href="/post/${name}" it>On the ${name}</a></h2><p>by <a class="author">Ann</a> <span class="age">${n} hours ago</span></p></article>`)}</main><a rel="next" href="?2" next>Earlier</a>`,
    gist: { count: 4, key: ['link'], columns: ['title', 'author', 'link'], leftOut: ['age'] },
  },
}

test('a picked part is found again when its value, its classes and its place have changed', async ({ desk, serve }) => {
  const pages = Object.values(PARTS).flatMap(([now, later], index) => [
    [`/${index}`, now],
    [`/${index}/later`, later],
  ])
  const { base } = await serve(Object.fromEntries(pages))
  await desk.makeSpace('Parts')
  for (const [index, [kind, [, , value]]] of Object.entries(PARTS).entries()) {
    await desk.go(`${base}/${index}`)
    const { selector, part } = await pickPart(desk, '[it]')
    await desk.go(`${base}/${index}/later`)
    expect.soft(await found(desk, selector), `${kind}: ${selector}`).toEqual({ count: 1, sample: value })
    expect.soft(part?.list?.isMeant, kind).toBeFalsy()
  }
})

test('a list is offered with its key, its columns and its next page', async ({ desk, serve }) => {
  const { base } = await serve(Object.fromEntries(Object.values(LISTS).map(({ html }, index) => [`/${index}`, html])))
  await desk.makeSpace('Lists')
  for (const [index, [kind, { gist }]] of Object.entries(LISTS).entries()) {
    await desk.go(`${base}/${index}`)
    const picked = await pickPart(desk, '[it]')
    expect.soft(gistOf(picked), kind).toEqual({ isMeant: true, ...gist })
    const { next = 'nothing' } = picked.part?.list ?? {}
    expect.soft(await found(desk, next), kind).toEqual(await found(desk, '[next]'))
  }
})
