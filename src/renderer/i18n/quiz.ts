import { wordsHook } from './index'

const WORDS = {
  quiz: { en: 'Quiz', zh: '测验' },
  choice: { en: 'Choose the answer', zh: '选择题' },
  cloze: { en: 'Fill in the blank', zh: '填空题' },
  true_false: { en: 'True or false?', zh: '判断题' },
  true: { en: 'True', zh: '正确' },
  false: { en: 'False', zh: '错误' },
  place: { en: 'Question $1 of $2', zh: '第 $1 题，共 $2 题' },
  again: { en: 'Missed earlier', zh: '错题重答' },
  blank: { en: 'blank', zh: '空格' },
  yourAnswer: { en: 'Your answer', zh: '你的答案' },
  check: { en: 'Check', zh: '提交' },
  giveUp: { en: "I don't know", zh: '不知道' },
  right: { en: 'Right', zh: '答对了' },
  wrong: { en: 'The answer is: $1', zh: '答案是：$1' },
  comesBack: { en: 'It comes back at the end.', zh: '这道题稍后会再问一次。' },
  source: { en: 'From the text', zh: '原文' },
  next: { en: 'Next', zh: '下一题' },
  finish: { en: 'See the score', zh: '查看成绩' },
  keys: { en: 'Press a letter or a number to choose.', zh: '可按字母键或数字键选择。' },
  firstTry: { en: 'right at the first try', zh: '一次答对' },
  scores: { en: 'Scores', zh: '历次成绩' },
  play: { en: 'Play', zh: '开始答题' },
  goOn: { en: 'Go on', zh: '继续答题' },
  restart: { en: 'Play again', zh: '再答一遍' },
  review: { en: 'Review missed ($1)', zh: '复习错题（$1）' },
  export: { en: 'Export for Anki', zh: '导出到 Anki' },
  exported: {
    en: 'Saved as $1. In Anki, choose File, then Import.',
    zh: '已保存为 $1。请在 Anki 中选择“文件”→“导入”。',
  },
  delete: { en: 'Delete', zh: '删除' },
  askDelete: { en: 'Delete "$1" with its scores and missed questions?', zh: '删除“$1”及其成绩和错题？' },
  progress: { en: '$1 of $2 answered', zh: '已答 $1 题，共 $2 题' },
  saved: { en: 'Quizzes in this Space', zh: '此空间的测验' },
  gone: { en: 'This quiz has been deleted.', zh: '此测验已被删除。' },
  none: {
    en: 'No question could be made. Give a longer text in whole sentences, in English or Chinese.',
    zh: '未能出题。请提供更长的中文或英文文本，并使用完整的句子。',
  },
}

/** The texts of the quiz Hand. */
export const useQuizWords = wordsHook(WORDS)
