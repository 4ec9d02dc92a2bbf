import { expect, it } from 'vitest'
import { chinesePhrase } from './phrases.zh'

it('carries the parts that vary, and leaves an unknown message as it is', () => {
  expect(chinesePhrase('Nothing visible matched .a$1 in 10 s.')).toBe('10 秒内没有可见元素匹配 .a$1。')
  expect(chinesePhrase('Step 2 (click): Waited 1 s for #go to take a click: Nothing matches it.')).toBe(
    '第 2 步（点击）：等待点击 #go，1 秒后仍未成功：没有匹配的元素。',
  )
  expect(chinesePhrase('Something new.')).toBe('Something new.')
})

it.each([
  ['There is no Hand named quizz. Did you mean quiz?', '没有名为 quizz 的助手。是不是想写 quiz？'],
  [
    'quiz: count: Too big: expected number to be <=100; text: it is required',
    'quiz：count：不能大于 100；text：此项必填',
  ],
  ["Can't read a.csv: there is no such file.", '无法读取 a.csv：文件不存在。'],
  ['a.csv, line 3: a quote is opened and never closed.', 'a.csv 第 3 行：有引号未闭合。'],
  ['button "Pay" is covered by dialog "Cookies".', '按钮 "Pay" 被 对话框 "Cookies" 遮住了。'],
  ['TypeError: a is null; see b. Then c', 'TypeError: a is null; see b. Then c'],
])('words the parts of %j', (english, chinese) => {
  expect(chinesePhrase(english)).toBe(chinese)
})

it('words a lost target and a repair', () => {
  expect(chinesePhrase('Step 2 (click): button "Ship" in the row of "7": Its signs fit 2 elements:\n  @1')).toBe(
    '第 2 步（点击）：按钮 "Ship"（在“7”所在行）：有 2 个元素符合其特征：\n  @1',
  )
  expect(chinesePhrase('Found button "Save", although these signs have changed: name')).toBe(
    '已找到 按钮 "Save"，但这些特征已改变：name',
  )
})
