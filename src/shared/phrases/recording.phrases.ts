export const phrases = {
  'What was picked is no longer in the page.': '拾取的内容已不在页面中。',
  'Pick it again.': '请重新拾取。',
  'That is not part of a list.': '拾取的内容不属于任何列表。',
  'Pick one of its items.': '请拾取列表中的一项。',
  'The live view no longer shows that page.': '实时视图已不再显示该页面。',
}
