import * as fc from 'fast-check'
import { tag } from 'jieba-wasm'
import { expect, it } from 'vitest'
import { CHINESE, ENGLISH } from '../../../../tests/quiz/texts'
import { BLANK, type Question, type QuestionType } from '../../../shared/quiz'
import { composeQuestions } from './compose'
import { Evidence, givesAway } from './fairness'
import { checkDrafts } from './from-model'
import { grade } from './grading'
import { blocksOf, sentencesIn } from './passage'
import { codeIn } from './terms'

const orderFor = (text: string, count = 50, seed = '', types?: QuestionType[]) => ({
  blocks: blocksOf(text),
  title: '',
  count,
  seed,
  types,
})
const questionsOn = (...order: Parameters<typeof orderFor>): Promise<Question[]> =>
  composeQuestions(orderFor(...order), tag)
const sourcesIn = (text: string): string[] => sentencesIn(blocksOf(text)).map(({ source }) => source)

const texts = fc
  .oneof(...[ENGLISH, CHINESE].map((text) => fc.shuffledSubarray(sourcesIn(text))))
  .map((some) => some.join('\n\n'))

it('keeps each question to its source, with one right answer that the prompt hides', async () => {
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 15 }), fc.string(), async (text, count, seed) => {
    const questions = await questionsOn(text, count, seed)
    expect(questions.length).toBeLessThanOrEqual(count)
    expect(new Set(questions.map(({ source }) => source)).size).toBe(questions.length)
    for (const question of questions) {
      const { type, context = '', prompt, choices = [], answer, source } = question
      expect(text).toContain(source)
      expect(grade(question, answer).correct).toBe(true)
      expect(choices.filter((one) => grade(question, one).correct)).toEqual(type === 'cloze' ? [] : [answer])
      if (type === 'true_false') {
        expect(String(text.includes(prompt))).toBe(answer)
        continue
      }
      expect(prompt.replace(BLANK, answer)).toBe(source)
      expect(context + prompt).not.toContain(answer)
      for (const one of choices) {
        expect(/\d/.test(one)).toBe(/\d/.test(answer))
        expect(text.includes(prompt.replace(BLANK, one))).toBe(one === answer)
      }
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 25 })
})

it('takes any text without failing, and quotes only what it has', async () => {
  const pieces = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom(...`${ENGLISH} ${CHINESE} ( $& \\ [1]`.split(/[ ，]/)),
  )
  const property = fc.asyncProperty(fc.array(pieces, { maxLength: 60, size: 'max' }), async (words) => {
    const text = words.join(' ')
    const all = blocksOf(text).map((block) => block.text)
    for (const { source } of await questionsOn(text)) expect(all.join('\n')).toContain(source)
  })
  await fc.assert(property, { seed: 1, numRuns: 25 })
})

it('leaves the right figure at any rank and place, and has as many true statements as false', async () => {
  const seeds = Array.from({ length: 30 }, (_, seed) => String(seed))
  const quizzes = seeds.map((seed) => questionsOn('The pier was built in 1847 for the ferries.', 1, seed, ['choice']))
  const choices = (await Promise.all(quizzes)).flat()
  expect(new Set(choices.map((one) => one.choices?.toSorted().indexOf(one.answer))).size).toBe(4)
  expect(new Set(choices.map((one) => one.choices?.indexOf(one.answer))).size).toBe(4)
  const answers = (await questionsOn(ENGLISH, 4, '', ['true_false'])).map(({ answer }) => answer)
  expect(answers.toSorted()).toEqual(['false', 'false', 'true', 'true'])
})

it.each([
  'More than 300 families moved to the coast.',
  'The ferry may have sailed to Norway.',
  'The ferry did not sail to Norway.',
  'The ferry sailed to countries such as Norway.',
  'Customers are paid at the desk. Refunds are paid in cash.',
  '超过300户人家迁到了海边。',
  '渡轮可能开往了挪威的港口。',
])('makes no false statement of one that a change would leave true: %s', async (text) => {
  expect(await questionsOn(text, 5, '', ['true_false'])).toEqual([])
})

it.each([
  ['Okafor', 'Thomas Okafor', 'Thomas Okafor built the pier.'],
  ['bacterium', 'Bacteria', 'Bacteria spoil the catch.'],
  ['VPA', 'Velden Port Authority', 'Velden Port Authority runs the quays.'],
  ['brine', 'Seawater', 'Seawater rusts the cranes. Seawater, also called brine, is salty.'],
  ['Norway', 'Sweden', 'The ferry sails to Sweden. On Sundays the ferry sails to Norway.'],
  ['Norway', 'Bergen', 'The ferry sails to Bergen. Bergen is a city in Norway.'],
  ['北大', '北京大学', '北京大学设计了码头。'],
  ['番茄', '西红柿', '西红柿是主要货物。西红柿又称番茄。'],
])('does not offer %s as wrong for %s', (wrong, text, passage) => {
  const evidence = new Evidence(sentencesIn(blocksOf(passage)))
  const offers = evidence.sentences
    .slice(0, 1)
    .map((sentence) =>
      evidence.wrongAmong([wrong, 'Peru'], sentence, { text, start: sentence.text.indexOf(text), kind: 'other' }),
    )
  expect(offers).toEqual([['Peru']])
})

it.each([
  ['The ____ (VPA) runs the quays.', 'Velden Port Authority'],
  ['One crane lifts the other ____.', 'cranes'],
  ['____ named it the Okafor Light.', 'Thomas Okafor'],
  ['____建在防波堤的尽头。', '防波堤灯塔'],
])('sees that %s gives away %s', (prompt, answer) => {
  expect(givesAway(prompt, answer)).toBe(true)
})

it('offers whole Chinese names for a name', async () => {
  const question = (await questionsOn(CHINESE, 50, '', ['choice'])).find(({ source }) => source.includes('灯塔'))
  expect(new Set(question?.choices)).toEqual(new Set(['托马斯·奥卡福', '玛莎·林德奎斯特', '亨利·杜布瓦']))
})

it.each([
  'A router forwards packets between networks. A switch connects devices within one network. A cache stores recent data for faster access. A proxy sends requests on behalf of a client.',
  'Descale the kettle every 4 weeks. The thermostat switches the heater off. The filter can be removed for cleaning. The warranty lasts 24 months.',
  'Refunds are paid within 5 business days. Orders over $50 ship free. Claims must reach us within 30 days. Gift cards expire after 2 years.',
  'The heart pumps blood through the arteries to the whole body\nThe kidneys filter waste from the blood and make urine\nThe liver produces bile, which helps with digestion\nThe stomach breaks food down with acid',
  '蜜蜂通过舞蹈传递信息。滤网需要每月清洗一次。长按电源键即可开机。雄蜂没有螫针。',
  '报销申请须在30日内提交。迟到超过30分钟按旷工处理。试用期为三个月。出差住宿标准为每晚400元。',
  'Pod 是最小的调度单元。The scheduler assigns each pod to a node. etcd 保存集群的全部状态。秦始皇于公元前221年统一六国。Google 于 2014 年发布了该项目。',
])('asks about each of a few plain sentences, with all three types: %s', async (text) => {
  const questions = await questionsOn(text)
  expect(questions.map(({ source }) => source)).toEqual(text.split(/\n|(?<=\.) |(?<=。)(?!$)/))
  expect(new Set(questions.map(({ type }) => type)).size).toBe(3)
})

it('makes no questions by rules in another language', async () => {
  expect(await questionsOn('Die Stadt wurde im Jahr 1847 gegründet. Der Hafen liegt an der Elbe.')).toEqual([])
})

it('takes another name for the answer, and not the start of a remark on it', () => {
  const evidence = new Evidence(sentencesIn(blocksOf('西红柿又称番茄。磷酸（化学式见表）是一种酸。')))
  expect([evidence.isSurelyRenamed('番茄', '西红柿'), evidence.isSurelyRenamed('化学式', '磷酸')]).toEqual([
    true,
    false,
  ])
})

it('reads wrapped lines, footnotes and Markdown as their sentences', () => {
  const wrapped =
    'The harbour was opened in 1847, after a storm had taken\r\nVelden by surprise.[2] Dr. Okafor came later.'
  expect(sourcesIn(wrapped)).toEqual([
    'The harbour was opened in 1847, after a storm had taken Velden by surprise.[2]',
    'Dr. Okafor came later.',
  ])
  const report =
    '# Title\n\n> The **pier** is [old](http://a.example).\n>\n> — [Site](http://a.example)\n\n```\ncode.\n```\n## Sources\n\nA book.'
  expect(sourcesIn(report)).toEqual(['The pier is old.'])
})

it("keeps of a model's work only what the text bears out", () => {
  const source = 'The breakwater is 640 metres long and rests on granite blocks.'
  const sound = { type: 'choice' as const, source, term: 'granite', wrong: ['basalt', 'marble', 'Granite', '12'] }
  const check = (change: object) => checkDrafts([{ ...sound, ...change }], orderFor(ENGLISH)).questions[0]
  expect(check({})?.choices?.toSorted()).toEqual(['basalt', 'granite', 'marble'])
  for (const change of [
    { source: source.replace('640', '64') },
    { term: 'sandstone' },
    { term: '64' },
    { wrong: ['granites'] },
  ]) {
    expect(check(change)).toBeUndefined()
  }
  const fair = 'On what blocks does the breakwater rest?'
  expect(check({ question: fair })?.prompt).toBe(fair)
  for (const question of [
    'On what does the breakwater not rest?',
    'Does the breakwater rest on granite?',
    'What is the king of Peru made of?',
  ]) {
    expect(check({ question })?.prompt).toBe(source.replace('granite', BLANK))
  }
})

it('gets past a long key that only looks like a name in code', () => {
  expect(codeIn(`Pass ${'abCd'.repeat(50)}= to readRows first.`)).toMatchObject([{ text: 'readRows' }])
})
