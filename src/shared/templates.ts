import type { z } from 'zod'
import { type InputFor, inputSchema, type Parameter, type Wording } from './template-parameters'

export type { Parameter, ParameterType, Wording } from './template-parameters'

export const CATEGORIES = ['basic', 'scraping', 'automation'] as const
export type Category = (typeof CATEGORIES)[number]

interface Description {
  category: Category
  title: Wording
  summary: Wording
  parameters: readonly Parameter[]
}

export interface Template extends Description {
  id: TemplateId
  input: z.ZodType<Record<string, unknown>>
}

const url = {
  name: 'url',
  type: 'url',
  required: true,
  label: { en: 'Address', zh: '网址' },
  help: { en: 'The page to open.', zh: '要打开的页面。' },
} as const

const actions = { name: 'actions', type: 'steps', label: { en: 'Steps', zh: '步骤' } } as const

/** The input of the `browser` Hand when it is given no template. */
export const BROWSE_PARAMETERS = [
  url,
  {
    name: 'waitTime',
    type: 'seconds',
    required: false,
    label: { en: 'Wait', zh: '等待时间' },
    help: { en: 'Seconds to wait once the page is open.', zh: '页面打开后等待的秒数。' },
  },
  { ...actions, required: false, default: [], help: { en: 'What to do on the page.', zh: '在页面上执行的操作。' } },
  {
    name: 'selectors',
    type: 'selectors',
    required: false,
    many: true,
    label: { en: 'What to read', zh: '提取目标' },
    help: { en: 'Each selector gives a list of texts, after the steps.', zh: '步骤完成后，每个选择器得到一组文本。' },
  },
] as const

const DESCRIPTIONS = {
  basic_navigate_screenshot: {
    category: 'basic',
    title: { en: 'Open and capture', zh: '打开并截图' },
    summary: { en: 'Opens a page and saves a picture of it.', zh: '打开页面并保存截图。' },
    parameters: [
      url,
      {
        name: 'fullPage',
        type: 'boolean',
        required: false,
        default: false,
        label: { en: 'Whole page', zh: '整页截图' },
        help: { en: 'Include what lies below the first screen.', zh: '包含首屏以下的内容。' },
      },
    ],
  },
  basic_fill_form: {
    category: 'basic',
    title: { en: 'Fill in a form', zh: '填写表单' },
    summary: { en: 'Fills in the fields of a form, and can send it.', zh: '填写表单的各个字段，并可提交。' },
    parameters: [
      url,
      {
        name: 'fields',
        type: 'fields',
        required: true,
        label: { en: 'Fields', zh: '字段' },
        help: {
          en: 'Each control and its value: text, an option, true or false for a checkbox, or the path of a file.',
          zh: '每个控件及其值：文本、选项、复选框的 true 或 false，或文件路径。',
        },
      },
      {
        name: 'submit',
        isClicked: true,
        type: 'selector',
        required: false,
        label: { en: 'Submit button', zh: '提交按钮' },
        help: { en: 'Leave it empty to fill in the form without sending it.', zh: '留空则只填写，不提交。' },
      },
    ],
  },
  basic_click_navigate: {
    category: 'basic',
    title: { en: 'Click through', zh: '点击跳转' },
    summary: { en: 'Clicks a link or a button and tells where it led.', zh: '点击链接或按钮，并返回到达的页面。' },
    parameters: [
      url,
      {
        name: 'selector',
        isClicked: true,
        type: 'selector',
        required: true,
        label: { en: 'What to click', zh: '点击目标' },
        help: { en: 'A selector that matches one element.', zh: '只匹配一个元素的选择器。' },
      },
    ],
  },
  scrape_text: {
    category: 'scraping',
    title: { en: 'Read text', zh: '提取文本' },
    summary: { en: 'Reads the text of everything that each selector matches.', zh: '读取每个选择器匹配到的全部文本。' },
    parameters: [
      url,
      {
        name: 'selectors',
        type: 'selectors',
        required: true,
        many: true,
        label: { en: 'What to read', zh: '提取目标' },
        help: { en: 'Each selector gives a list of texts.', zh: '每个选择器得到一组文本。' },
      },
    ],
  },
  scrape_list: {
    category: 'scraping',
    title: { en: 'Read a list', zh: '提取列表' },
    summary: { en: 'Turns a list or a table into rows.', zh: '把列表或表格提取成一行行数据。' },
    parameters: [
      url,
      {
        name: 'itemSelector',
        type: 'selector',
        required: true,
        many: true,
        label: { en: 'Items', zh: '列表项' },
        help: { en: 'A selector that matches each item. Each gives a row.', zh: '匹配每个列表项的选择器，每项一行。' },
      },
      {
        name: 'fieldMappings',
        type: 'mappings',
        required: true,
        within: 'itemSelector',
        label: { en: 'Columns', zh: '列' },
        help: {
          en: 'A name and a selector inside the item. a@href reads an attribute; an empty selector reads the item.',
          zh: '列名和列表项内的选择器。a@href 读取属性；选择器留空则读取整项。',
        },
      },
    ],
  },
  scrape_images: {
    category: 'scraping',
    title: { en: 'Save images', zh: '下载图片' },
    summary: { en: 'Saves the images of a page in a folder.', zh: '把页面上的图片保存到文件夹。' },
    parameters: [
      url,
      {
        name: 'imageSelector',
        type: 'selector',
        required: false,
        default: 'img',
        many: true,
        label: { en: 'Images', zh: '图片' },
        help: { en: 'The images, or what holds them.', zh: '图片本身，或包含图片的元素。' },
      },
      {
        name: 'savePath',
        type: 'folder',
        required: true,
        label: { en: 'Folder', zh: '保存到' },
        help: { en: 'It is created if need be. No file is overwritten.', zh: '不存在时自动创建，不会覆盖已有文件。' },
      },
    ],
  },
  auto_login_action: {
    category: 'automation',
    title: { en: 'Sign in and act', zh: '登录并操作' },
    summary: { en: 'Signs in unless already signed in, then plays steps.', zh: '未登录时先登录，然后执行步骤。' },
    parameters: [
      {
        ...url,
        name: 'loginUrl',
        label: { en: 'Sign-in page', zh: '登录页' },
        help: { en: 'The fields of its form are found for you.', zh: '会自动找到登录表单的字段。' },
      },
      {
        name: 'credentials.username',
        type: 'typed',
        required: true,
        label: { en: 'User name', zh: '用户名' },
        help: { en: 'Or the email address or phone number.', zh: '也可以是邮箱或手机号。' },
      },
      {
        name: 'credentials.password',
        type: 'secret',
        required: true,
        label: { en: 'Password', zh: '密码' },
        help: { en: 'It stays out of the history.', zh: '密码不会写入运行记录。' },
      },
      {
        name: 'credentials.totp',
        type: 'secretName',
        required: false,
        label: { en: 'One-time codes', zh: '动态验证码' },
        help: {
          en: "The saved secret that holds your authenticator's key. Without it, you are called for a code.",
          zh: '保存了验证器种子的密钥。不填则在需要验证码时请你来输入。',
        },
      },
      {
        ...actions,
        required: false,
        default: [],
        help: { en: 'What to do once signed in.', zh: '登录后要执行的操作。' },
      },
    ],
  },
  auto_multi_page: {
    category: 'automation',
    title: { en: 'Work through pages', zh: '批量处理页面' },
    summary: { en: 'Plays the same steps on many pages, side by side.', zh: '在多个页面上并行执行相同的步骤。' },
    parameters: [
      {
        name: 'urls',
        type: 'urls',
        required: true,
        label: { en: 'Addresses', zh: '网址列表' },
        help: { en: 'A page that fails does not stop the others.', zh: '某个页面失败不会影响其他页面。' },
      },
      { ...actions, required: true, help: { en: 'What to do on each page.', zh: '在每个页面上执行的操作。' } },
    ],
  },
  auto_monitor: {
    category: 'automation',
    title: { en: 'Watch a page', zh: '监控页面' },
    summary: { en: 'Saves a monitor that checks a page and alerts you.', zh: '保存一个监控，定期检查页面并提醒你。' },
    parameters: [
      { ...url, help: { en: 'The page to watch.', zh: '要监控的页面。' } },
      {
        name: 'selector',
        type: 'selector',
        required: false,
        many: true,
        label: { en: 'Part', zh: '监控范围' },
        help: { en: 'Leave it empty to watch the whole page.', zh: '留空则监控整个页面。' },
      },
      {
        name: 'checkCondition',
        type: 'json',
        required: false,
        label: { en: 'Condition', zh: '提醒条件' },
        help: {
          en: 'Such as { "type": "below", "value": 100 }. Without one, any change alerts.',
          zh: '例如 { "type": "below", "value": 100 }。不填则有任何变化都提醒。',
        },
      },
      {
        name: 'interval',
        type: 'number',
        required: false,
        default: 3600,
        label: { en: 'Interval', zh: '检查间隔' },
        help: { en: 'Seconds from one check to the next.', zh: '两次检查之间的秒数。' },
      },
    ],
  },
} as const satisfies Record<string, Description>

export type TemplateId = keyof typeof DESCRIPTIONS

export type TemplateInput<Id extends TemplateId> = InputFor<(typeof DESCRIPTIONS)[Id]['parameters'][number]>

export const isTemplateId = (id: string): id is TemplateId => Object.hasOwn(DESCRIPTIONS, id)

/** The built-in templates, in the order in which they are shown. */
export const templates: readonly Template[] = Object.keys(DESCRIPTIONS)
  .filter(isTemplateId)
  .map((id) => ({ id, ...DESCRIPTIONS[id], input: inputSchema(DESCRIPTIONS[id].parameters) }))

export const findTemplate = (id: string): Template | undefined => templates.find((template) => template.id === id)
