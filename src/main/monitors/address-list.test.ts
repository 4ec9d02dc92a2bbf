import { expect, test } from 'vitest'
import { addressesInText } from './address-list'

const [A, B] = ['https://a.example/x?ids=1,2', 'https://b.example/']
const read = async (text: string) => (await addressesInText(text, 'list')).map(({ url, name }) => [url, name])

test.each([
  `${A}\n${B}`,
  `\r\n  ${A}  \r\n\r\nb.example\r\n`,
  `Pages to watch\n# shops\n${A}\n${B}\n`,
  `URL\n"${A}"\n"${B}"`,
  `- ${A}\n- <${B}>`,
])('%j is two addresses', async (text) => {
  expect(await read(text)).toEqual([
    [A, undefined],
    [B, undefined],
  ])
})

test.each([
  `name,url\nMug,"${A}"\n茶壶,${B}`,
  `Export of today;;\n\n备注;网址;名称\nx;${A};Mug\n;;\n;${B};茶壶`,
  `${A}\tMug\n${B}\t茶壶`,
  `"${A}",Mug\n${B},茶壶`,
  `[Mug](${A})\n[茶壶](${B})`,
  `${A} Mug\n${B} 茶壶`,
])('%j is two addresses with names', async (text) => {
  expect(await read(text)).toEqual([
    [A, 'Mug'],
    [B, '茶壶'],
  ])
})

test('a line without an address is named, and not passed over', async () => {
  await expect(read(`${A}\n\nhtp:/broken\n${B}`)).rejects.toThrow('list, line 3')
  await expect(read('nothing here')).rejects.toThrow('holds no web address')
})
