import type { Deed } from '../activity'
import { CHINESE_ROLES } from './roles.zh'

const DEEDS: Record<Deed, string> = {
  useOrCreateTaskSpace: '进入空间',
  gotoAndWait: '打开',
  openOrReuseTab: '打开',
  newTab: '新建标签页',
  closeTab: '关闭标签页',
  goBack: '后退到',
  goForward: '前进到',
  reload: '重新加载',
  click: '点击',
  doubleClick: '双击',
  hover: '指向',
  fillInput: '填写',
  typeText: '输入到',
  pressKey: '按下',
  selectOption: '选择',
  setChecked: '设置',
  uploadFile: '上传到',
  download: '下载',
  dragAndDrop: '拖动',
  scroll: '滚动',
  handleDialog: '回应对话框',
  extractList: '读取列表',
  readText: '读取',
  captureScreenshot: '保存截图',
  printPdf: '保存 PDF',
  readRows: '读取数据行',
  writeRows: '写入数据行',
}

export const chineseActivity = (deed: Deed, subject = ''): string => `${DEEDS[deed]} ${subject}`.trim()

/** By the English message. `{}` is a part that varies, and `$1` is where it goes. */
const PHRASES: Record<string, string> = {
  'Opening the page': '正在打开页面',
  'Waiting for the page': '正在等待页面',
  'Taking the picture': '正在截图',
  Clicking: '正在点击',
  'Filling in field {} of {}': '正在填写第 $1 个字段，共 $2 个',
  'Sending the form': '正在提交表单',
  'Reading the text': '正在读取文本',
  'Reading the list': '正在读取列表',
  'Looking for images': '正在查找图片',
  'Signing in': '正在登录',
  'Step {} of {}': '第 $1 步，共 $2 步',
  '{} of {} pages are done': '已完成 $1 个页面，共 $2 个',
  '{} of {} images are done': '已完成 $1 张图片，共 $2 张',
  'Signed in.': '已登录。',
  'This Space is already signed in.': '此空间已处于登录状态。',
  'Saved {} of {} images in {}.': '已将 $2 张图片中的 $1 张保存到 $3。',
  '{} lines are left out.': '已省略 $1 行。',
  'The page said: {}': '页面提示：$1',
  'No text matched {}.': '$1 没有匹配到文本。',
  'No item has anything for the column {}.': '所有列表项的“$1”列都没有内容。',
  'The click led to no other address.': '点击后网址没有变化。',
  'The page goes on. Only the images so far are saved.': '页面还在继续加载，只保存了目前的图片。',
  'The page was still waiting for its server, so more may have been coming.': '页面仍在等待服务器，内容可能不完整。',
  'Some images or frames had not loaded after {} s.': '$1 秒后仍有图片或框架未加载完。',
  '{} was not saved: {}': '$1 未保存：$2',
  'The run was stopped.': '运行已停止。',
  'Browser Hand was closed.': 'Browser Hand 已关闭。',
  'Browser Hand ended while this run was under way.': '运行期间 Browser Hand 意外退出。',
  'Check how far it got, then start it again if it is still wanted.': '请先确认已完成到哪一步，需要时再重新运行。',
  'Nothing visible matched {} in {} s.': '$2 秒内没有可见元素匹配 $1。',
  'Check the selector against the page, or pick the element again.': '请对照页面检查选择器，或重新拾取元素。',
  '{} items matched, but no column matched inside any of them.': '匹配到 $1 个列表项，但其中没有任何一列匹配。',
  'The site asks to sign in ({}) instead of showing the page.': '网站要求先登录（$1），没有显示目标页面。',
  'Sign in to it in the Space "{}", by hand or with auto_login_action.': '请先在空间“$1”中登录，然后重试。',
  '{} answered with HTTP {}.': '$1 返回了 HTTP $2。',
  'Signing in failed: {}': '登录失败：$1',
  'Check the user name and the password, or sign in by hand in this Space.':
    '请检查用户名和密码，或在此空间中手动登录。',
  '{} shows no sign-in form, and no sign of being signed in.': '$1 上没有登录表单，也看不出已经登录。',
  'Correct the values, then run it again.': '请修改填写的值，然后重新运行。',
  'There is no secret named {}.': '没有名为 $1 的密钥。',
  'There is already a Space named "{}".': '已经有名为“$1”的空间。',
  'That Space has been deleted.': '该空间已被删除。',
  "Can't load {}: no host has that name ({}).": '无法加载 $1：找不到该主机（$2）。',
  "Can't load {}: the server refused the connection ({}).": '无法加载 $1：服务器拒绝连接（$2）。',
  "Can't load {}: the server did not answer in time ({}).": '无法加载 $1：服务器响应超时（$2）。',
  "Can't load {}: the network is down, or the host is out of reach ({}).":
    '无法加载 $1：网络已断开，或无法访问该主机（$2）。',
  "Can't load {}: the server closed the connection without an answer ({}).":
    '无法加载 $1：服务器未响应就关闭了连接（$2）。',
  "Can't load {}": '无法加载 $1',
  'If you trust this host, open the address in the window and make an exception there.':
    '如果你信任该主机，请在实时视图中打开此网址并添加例外。',
  'The page has crashed.': '页面已崩溃。',
  '{} is not a web address.': '$1 不是网址。',
  '{} is not a valid CSS selector.': '$1 不是有效的 CSS 选择器。',
  'Step {} ({}): {}': '第 $1 步（$2）：$3',
  'Waited {} s for {}: {}': '等待$2，$1 秒后仍未成功：$3',
  'Waited {} s for {}.': '等待$2，$1 秒后仍未成功。',
  'the page to answer': '页面响应',
  'the page to finish loading': '页面加载完成',
  'the list to stop growing': '列表加载完成',
  'the site to answer the sign-in form': '网站响应登录表单',
  'the text "{}"': '文本“$1”出现',
  'the option "{}"': '选项“$1”出现',
  '{} to answer': ' $1 响应',
  '{} to be visible': ' $1 出现',
  '{} to take a click': '点击 $1',
  '{} to take text': '填写 $1',
  '{} to take the choice': '在 $1 中选择',
  'Nothing matches it.': '没有匹配的元素。',
  'Nothing matches it.{}': '没有匹配的元素。$1',
  'The page does not show it.': '页面上没有显示。',
  'It matches {} elements:{}': '匹配到 $1 个元素：$2',
  '{} is hidden.': '$1 不可见。',
  '{} is disabled.': '$1 已禁用。',
  '{} is read-only.': '$1 是只读的。',
  'helpers.js, line {}: {} is a built-in, which no helper can replace.':
    'helpers.js 第 $1 行：$2 是内置名称，不能被替换。',
  'helpers.js, line {}: Unexpected token.': 'helpers.js 第 $1 行：语法有误。',
  'helpers.js, line {}: The text ends too soon. Close each bracket.': 'helpers.js 第 $1 行：内容不完整，请补全括号。',
  'helpers.js, line {}: Type the plain ASCII mark in place of {}.': 'helpers.js 第 $1 行：请把 $2 换成半角符号。',
  'helpers.js, line {}: {}': 'helpers.js 第 $1 行：$2',
  'The helpers are broken: {}': '辅助函数文件有错误，请先修正：$1',
  'That difference has changed since it was shown.': '这项改动在显示之后又有变化。',
  'Read it again, then answer.': '请重新查看后再作决定。',
  'The same lines were changed elsewhere while you edited.': '在你编辑期间，相同的几行已在别处被修改。',
  'Copy your text, choose Revert, and make your change again.': '请先复制你的内容，点“还原”后重新修改。',
  '{} is not a site.': '$1 不是网站。',
  'Give a host, such as example.com.': '请输入主机名，例如 example.com。',
  '{} has no notes.': '$1 没有笔记。',
  '{} does not name its site.': '$1 没有注明所属的网站。',
  'Choose the site, or begin the file with a line such as: # Notes on example.com': '请先打开要导入到的网站。',
  "{} can't be larger than {} KB.": '$1 不能超过 $2 KB。',
  'Remove what is no longer needed.': '请删除不再需要的内容。',
  'give at least one': '请至少填写一项',
  'name at least one column': '请至少添加一列',
}

/** A feature keeps its own, in a file such as `gate.phrases.ts`. */
const FEATURES = import.meta.glob<Record<string, string>>('./*.phrases.ts', { eager: true, import: 'phrases' })

const STEPS = Object.fromEntries(
  Object.entries(DEEDS).map(([deed, chinese]) => [`Step {} (${deed}): {}`, `第 $1 步（${chinese}）：$2`]),
)

const ROLES = new Map(Object.entries({ ...CHINESE_ROLES, element: '元素', dialog: '对话框' }))

const fixedLength = (english: string): number => english.replaceAll('{}', '').length

// One that begins with words may hold the others, so those come first, and then the most specific.
const compile = () =>
  [PHRASES, STEPS, ...Object.values(FEATURES)]
    .flatMap((phrases) => Object.entries(phrases))
    .sort(([a], [b]) => Number(a.startsWith('{}')) - Number(b.startsWith('{}')) || fixedLength(b) - fixedLength(a))
    .map(([english, chinese]) => ({
      pattern: new RegExp(`^${english.split('{}').map(RegExp.escape).join('(.{1,500}?)')}$`, 's'),
      chinese,
    }))

let patterns: ReturnType<typeof compile> | undefined

/** Between sentences, causes, and a subject and its cause. */
const JOINTS = [
  { joint: /(?<=\.) (?=[A-Z])/, chinese: '' },
  { joint: /; /, chinese: '；' },
  { joint: /: /, chinese: '：' },
]
const MAX_JOINED_CHARS = 1000

/** A message that was put together, from parts of which some are listed. */
function inParts(message: string): string | undefined {
  if (message.length > MAX_JOINED_CHARS) return undefined
  for (const { joint, chinese } of JOINTS) {
    const found = joint.exec(message)
    if (!found) continue
    const parts = [message.slice(0, found.index), message.slice(found.index + found[0].length)]
    const worded = parts.map(chinesePhrase)
    return worded.some((part, at) => part !== parts[at]) ? worded.join(chinese) : undefined
  }
  return undefined
}

/** A message that is not listed stays as it is. A part that varies may be a message itself. */
export function chinesePhrase(message: string): string {
  for (const { pattern, chinese } of (patterns ??= compile())) {
    const parts = pattern.exec(message)
    if (parts) return chinese.replaceAll(/\$(\d)/g, (_mark, index) => chinesePhrase(parts[index] ?? ''))
  }
  // An element is named as in `button "Save"`.
  return inParts(message) ?? message.replace(/^\w+(?= ")/, (role) => ROLES.get(role) ?? role)
}
