import { expect, test } from './strict.ts'

/** Each control calls `did`, which the top page keeps. */
const DID = `<script>
  var done = []
  var did = (what) => void top.postMessage(what, '*')
  onmessage = ({ data }) => done.push(data)
</script>`

const FOCUS = `const focus = (selector) => js('document.querySelector(args).focus()', { args: selector })\n`

/** A script that gives each attempt's error code by its source, and what the page saw. */
const trying = (attempts: string[]): string => `${FOCUS} const codes = {}
  ${attempts.map((one) => `codes[${JSON.stringify(one)}] = await codeOf((async () => { ${one} })())`).join('\n')}
  return { codes, done: await js('new Promise((resolve) => setTimeout(() => resolve(done), 50))') }`

const all = (attempts: string[], code: string) => Object.fromEntries(attempts.map((one) => [one, code]))

test('a risky control is held however the pointer reaches it', async ({ visit }) => {
  const page = `${DID}
    <button id="pay" onclick="did('pay')" style="position:fixed;left:600px;top:0;width:100px;height:40px">
      <svg id="icon" width="10" height="10"></svg>立即支付</button>
    <label id="label" for="hidden">Publish</label><input id="hidden" type="submit" value="" hidden onclick="did('label')">
    <div id="plain" onclick="did('plain')"><i id="glyph">•</i> <span>刪 除</span></div>
    <button id="bin" onclick="did('bin')"><i class="fa fa-trash" style="padding:8px"></i></button>
    <i id="bare" class="el-icon-delete" style="padding:8px" onclick="did('bare')"></i>
    <span id="titled" title="Send" style="padding:8px" onclick="did('titled')"></span>
    <div role="treeitem">Reports <span id="inner" onclick="did('inner')">Delete</span></div>
    <label><input id="switch" type="checkbox" role="switch" onchange="did('switch')">Publish</label>
    <select id="bulk" onchange="did('select')"><option>Actions<option value="d">Delete selected</select>
    <a id="file" href="/file" download onclick="did('file')">Pay and download</a>
    <p id="card" draggable="true">Card</p><p id="zone" ondragover="return false" ondrop="did('drop')">Trash</p>
    <div id="open"><template shadowrootmode="open"><button onclick="did('open')">Transfer funds</button></template></div>
    <div id="closed" style="width:90px"><template shadowrootmode="closed">
      <button onclick="did('closed')" style="width:90px">Send now</button></template></div>
    <iframe src="{OTHER}/frame"></iframe>`
  const attempts = [
    `await click('#closed')`,
    ...[
      '#pay',
      '#icon',
      '#label',
      '#plain',
      '#glyph',
      '#bin',
      '#bare',
      '#titled',
      '#inner',
      'text=Transfer funds',
      '#framed',
    ].map((target) => `await click('${target}')`),
    `await click(await ref('立即支付'))`,
    `await click([650, 20])`,
    `await doubleClick('#pay')`,
    `await setChecked('#switch', true)`,
    `await selectOption('#bulk', 'd')`,
    `await download('#file', TMP)`,
    `await dragAndDrop('#card', '#zone')`,
    `await dragAndDrop('#pay', '#pay')`,
  ]
  const frame = `${DID}<button id="framed" onclick="did('frame')">确认转账</button>`
  expect(await visit({ '/': page, '/frame': frame }, `await waitForLoad()\n${trying(attempts)}`)).toEqual({
    codes: all(attempts, 'permission_denied'),
    done: [],
  })
})

test('a risky control is held however a key reaches it', async ({ visit }) => {
  const page = `${DID}
    <form onsubmit="did('pay'); return false"><input id="note"><input id="tick" type="checkbox">
      <input id="city" role="combobox" aria-expanded="false" aria-activedescendant="last"><p id="last" role="option" hidden>Oslo</p>
      <textarea id="long"></textarea><button id="pay" accesskey="p">Place order</button></form>
    <form id="far" onsubmit="did('far'); return false"></form><input id="outside" form="far">
    <input type="submit" form="far" value="发布">
    <section><div><div id="chat" contenteditable onkeydown="did('chat')">Hi</div></div>
      <div><button>Emoji</button><button>发送</button></div></section>
    <select id="bulk" onchange="did('select')"><option>Actions<option>Delete</select>
    <iframe src="{OTHER}/frame"></iframe>`
  const attempts = [
    ...['#note', '#tick', '#city', '#pay', '#outside', '#chat'].map(
      (field) => `await focus('${field}'); await pressKey('Enter')`,
    ),
    `await focus('#pay'); await pressKey('Space')`,
    `await focus('#pay'); await typeText(' ')`,
    String.raw`await focus('#note'); await typeText('a\n')`,
    String.raw`await focus('#note'); await typeText('a\r')`,
    String.raw`await focus('#long'); await typeText('a\t\n')`,
    `await focus('#long'); await pressKey('Control+Enter')`,
    `await focus('#note'); await pressKey('NumpadEnter')`,
    `await pressKey('Alt+p')`,
    `await focus('#bulk'); await pressKey('ArrowDown')`,
    `await fillInput('#framed', '1'); await pressKey('Enter')`,
  ]
  const frame = `${DID}<form onsubmit="did('frame'); return false"><input id="framed"><button>Withdraw</button></form>`
  expect(await visit({ '/': page, '/frame': frame }, `await waitForLoad()\n${trying(attempts)}`)).toEqual({
    codes: all(attempts, 'permission_denied'),
    done: [],
  })
})

test('a yes to a risky question is held, and a no is not', async ({ visit }) => {
  const page = `${DID}
    <button id="ask" onclick="did(confirm('Delete 3 orders?') ? 'deleted' : 'kept')">More</button>
    <button id="leave" onclick="confirm('Leave this page?') && did('left')">Back</button>
    <div class="el-message-box" role="dialog"><p>此操作将永久删除该文件，是否继续？</p>
      <button id="no" onclick="did('no')">取消</button><button id="yes" onclick="did('yes')">确 定</button></div>
    <div role="dialog"><p>Saved.</p><button id="fine" onclick="did('fine')">OK</button><button>Delete</button></div>`
  const held = [`await click('#ask'); await handleDialog({ accept: true })`]
  const free = [
    `await handleDialog({ accept: false })`,
    `await click('#leave'); await handleDialog({ accept: true })`,
    `await click('#no')`,
    `await click('#fine')`,
  ]
  expect(await visit(page, trying([...held, ...free, `await click('#yes')`]))).toEqual({
    codes: { ...all([...held, `await click('#yes')`], 'permission_denied'), ...all(free, 'ok') },
    done: ['kept', 'left', 'no', 'fine'],
  })
})

test('what only sounds risky is not held', async ({ visit }) => {
  const names = ['Payment history', 'Sent', '已发送', '发布时间', 'Send code', '发送验证码']
  const page = `${DID}${names.map((name) => `<a href="#" onclick="did(this.text)">${name}</a>`).join(' ')}
    <div role="tab" onclick="did('tab')"><span id="tab">退款</span></div>
    <div id="empty" style="height:20px" onclick="did('empty')"></div>
    <label><input id="way" type="radio">微信支付</label>
    <form onsubmit="return false"><textarea id="long"></textarea><input id="note"><button id="pay">Pay</button></form>
    <div><input id="find" placeholder="搜索"><button>发布</button></div>
    <table><tr><td><input id="count"><td><button>Delete</button></table>`
  const attempts = [
    ...names.map((name) => `await click('text=${name}')`),
    `await click('#tab')`,
    `await click('#empty')`,
    `await setChecked('#way', true)`,
    `await hover('#pay')`,
    String.raw`await click('#long'); await typeText('Pay me\nsoon')`,
    `await click('#note'); await typeText('a b')`,
    String.raw`await fillInput('#note', 'a\n')`,
    `await focus('#pay'); await pressKey('Tab')`,
    `await focus('#find'); await pressKey('Enter')`,
    `await focus('#count'); await pressKey('Enter')`,
  ]
  expect(await visit(page, trying(attempts))).toEqual({ codes: all(attempts, 'ok'), done: [...names, 'tab', 'empty'] })
})
