import { wordsHook } from './index'

const WORDS = {
  report: { en: 'Report', zh: '报告' },
  synthesis: { en: 'Synthesis, by the model', zh: '综述（由模型撰写）' },
  quotes: { en: 'Quotes', zh: '引文' },
  noQuotes: {
    en: 'Nothing in the sources bears on the question. Try the words that they would use, or other pages.',
    zh: '来源中没有与问题相关的内容。请换用资料中可能出现的词，或换一些页面。',
  },
  sources: { en: 'Sources', zh: '来源' },
  duplicate: { en: 'Nearly the same', zh: '内容几乎相同' },
  failed: { en: 'Pages that failed', zh: '未能读取的页面' },
  savedAs: { en: 'Saved as', zh: '已保存为' },
  leads: { en: 'Leads', zh: '线索' },
  noLeads: {
    en: 'No company is left. Give other sites, or a directory page.',
    zh: '没有可列出的公司。请换一些网站或名录页面。',
  },
  hasMore: { en: 'There are more companies than were read.', zh: '还有更多公司未读取。' },
  excluded: { en: 'Left out by your list', zh: '按名单排除' },
  score: { en: 'Score', zh: '评分' },
  publishedAt: { en: 'Published at', zh: '发布于' },
  website: { en: 'Website', zh: '网站' },
  email: { en: 'E-mail', zh: '邮箱' },
  phone: { en: 'Phone', zh: '电话' },
  address: { en: 'Address', zh: '地址' },
}

/** The texts of the researcher's and the lead finder's results, which load with those views. */
export const useFindingsWords = wordsHook(WORDS)
