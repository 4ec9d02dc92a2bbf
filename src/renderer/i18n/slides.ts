import { wordsHook } from './index'

const WORDS = {
  slide: { en: 'Slide', zh: '幻灯片' },
  earlier: { en: 'Earlier steps of this talk', zh: '本次演示之前的步骤' },
  previous: { en: 'Previous slide (←)', zh: '上一页（←）' },
  next: { en: 'Next slide (→)', zh: '下一页（→）' },
  goTo: { en: 'Go to a slide', zh: '跳转到某页' },
  laser: { en: 'Laser pointer (L)', zh: '激光笔（L）' },
  clear: { en: 'Clear the marks (C)', zh: '清除标记（C）' },
  narrate: { en: 'Narrate from here', zh: '从本页开始朗读' },
  stop: { en: 'End the narration', zh: '停止朗读' },
  narrated: { en: 'The narration has ended.', zh: '朗读已结束。' },
  exportPdf: { en: 'Export PDF', zh: '导出 PDF' },
  saved: { en: 'Saved:', zh: '已保存：' },
  notes: { en: 'Speaker notes', zh: '演讲备注' },
  noNotes: { en: 'None for this slide. Write them in <!-- -->.', zh: '本页没有备注。备注可写在 <!-- --> 中。' },
  closed: {
    en: 'These slides are closed. Run the Hand again to see them.',
    zh: '这组幻灯片已关闭。再次运行即可查看。',
  },
  show: { en: 'Show the slides', zh: '显示幻灯片' },
  present: { en: 'Present as slides', zh: '做成幻灯片' },
  showFile: { en: 'Show the file', zh: '显示文件' },
}

export const useSlideWords = wordsHook(WORDS)
