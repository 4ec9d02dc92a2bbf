// A button's name begins or ends with its verb. A link's has a noun after the verb, or a state before it.
import { anyOf, type Language, riskFinder, type Voice } from './words'

/** The Traditional characters of the words below, each followed by its Simplified form. */
const PAIRS =
  '刪删發发佈布傳传轉转帳账賬账匯汇領领現现購购買买訂订單单確确認认結结儲储繳缴費费續续還还贈赠銷销毀毁註注號号戶户' +
  '資资訊讯郵邮驗验證证碼码錄录紀记記记時时間间歷历細细設设狀状態态規规則则說说統统計计數数據据條条篩筛選选擇择尋寻' +
  '並并後后馬马鍵键徹彻強强繼继請请審审暫暂無无敗败額额類类線线車车連连鏈链動动劃划撥拨讓让區区報报寶宝們们員员對对' +
  '嗎吗將将會会這这該该項项詳详機机誌志頁页雙双開开啟启閉闭價价貨货級级復复覆复權权幫帮檔档與与評评論论體体約约於于'
const SIMPLIFIED = new Map(PAIRS.match(/../g)?.map(([from = '', to = '']) => [from, to]))

const simplified = (text: string): string =>
  text
    .replaceAll(/\p{sc=Han}/gu, (one) => SIMPLIFIED.get(one) ?? one)
    .replaceAll(/(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu, '')

const VERBS = {
  pay: `
    支付(?!宝) 付款 付费 购买 抢购 下单 充值 储值 续费 缴费 缴纳 缴款 还款 捐款 捐赠 打赏 买入 出价 代付 扣款
    (?:提交|送出)订单 (?:确认|完成|立即)结[账算] 续订 投保 立即(?:开通|预订|订购) 确认(?:收货|订单$|预订)`,
  delete: `
    删除 删掉 移除 销毁 抹掉 抹除 解散 释放实例 作废 移出(?:团队|群|组织|项目) 注销(?:账号|账户|店铺|企业) (?:移[入至到]|放入|丢[入到])(?:回收站|垃圾桶|垃圾箱|废纸篓)
    清[空除].{0,4}(?:回收站|垃圾桶|垃圾箱|数据|资料|记录|日志|消息|历史)`,
  transfer: '转账 汇款 提现 提领 退款 打款 转出 转入 转让 划转 划拨 放款 过户 卖出 赎回 发红包 发放 转移所有权',
  publish: '发布 发表 发帖 上架 刊登 张贴 上线 提交评[论价]',
  send: '发送 传送 群发 推送 寄出 寄送 发出 重发 送出(?=讯息|邮件|留言)',
}

const CLAUSE_BREAK = /并且?|[,、;!。|&]/
const LEAD = new RegExp(
  `^${anyOf(`
    是的? 我要 确认 确定 同意 立即 立刻 马上 现在 直接 批量 批次 一键 全部 永久 彻底 强制 继续 仍然 仍要 重新 再次 定时 申请 提交
    发起 执行 点击 快速 去 前往`)}+`,
)
const atStart = riskFinder(VERBS, (verb) => `^${verb}`)
const atEnd = riskFinder(VERBS, (verb) => `^.{1,6}${verb}(?:[ (¥$\\d].*)?$`)

/** What a page or a column about an act is called. */
const ABOUT = new RegExp(
  `${anyOf(`
    时间 日期 方式 状态 类型 原因 规则 说明 须知 协议 指南 帮助 流程 中心 管理 设置 设定 配置 统计 查询 概览 成功 失败 完成 中 者
    项目 条件 政策 平台 通道 安全 证明 地址 教程 标准 周期 率 量 数 次数 结果 进度 权限`)}$`,
)
/** One can delete these, but not pay or publish them. */
const RECORD = new RegExp(
  `${anyOf(`
    记录 历史 明细 列表 详情 日志 金额 密码 渠道 账户 账号 凭证 流水 模板 计划 任务 队列 对象 范围 报表 审核 审批 申请 信息 资讯 额度 限额
    人 方 会 箱 单号 (?:付款|退款|转账|提现|充值|支付)[码单]`)}$`,
)
/** On a button, these are what is sent or published. */
const THING = new RegExp(
  `^(?:发送|传送|发布).{0,4}${anyOf('任务 项目 报表 申请 结果 计划 模板 说明 协议 明细 凭证 教程 政策 指南 资讯')}$`,
)
/** What shows a link's first word to be a verb. */
const WITH_OBJECT = new RegExp(
  `^.{2,3}$|^[发传]送|[到至给此该本全所选¥$\\d]|${anyOf('订单 账单 消息 讯息 邮件 短信 通知 邀请 文章 评论 商品 款 金 结账 结算')}$`,
)
const NO_ACT = new RegExp(
  anyOf(String.raw`
    ^(?:删除|移除|清[空除]).{0,4}(?:筛选|条件|格式|排序|搜索|搜寻) ^删除线 ^(?:重新发送|重新传送|重发)(?:$|[_(\d])
    (?:验证|校验|动态|认证|确认|安全|登录|登入|短信)码 (?:验证|激活|重置|重设|登录|登入).{0,2}(?:邮件|链接|连结|短信|信) 短信(?:登录|登入|验证)$ ^.{2}/售后`),
)
const NOT_NOW =
  /[已待未不无可勿]|取消|撤销|撤回|停止|暂停|禁止|允许|拒绝|驳回|最新|最近|我的|我发|如何|怎[么样麼]|关于|配置|设置|查看|稍后|自动|开启|关闭|[吗?]/

function ofClause(clause: string, voice: Voice): ReturnType<Language['ofName']> {
  const order = clause.replace(LEAD, '')
  const risk = atStart(clause) ?? atStart(order)
  if (!risk) return voice === 'choice' || NOT_NOW.test(clause) ? undefined : atEnd(clause)
  const bare = order.replace(/\(.*\)$/, '')
  if (risk === 'delete') return /^.{2}(?:时间|日期|状态|原因|成功|失败|权限|中|人|者)$/.test(bare) ? undefined : risk
  if (voice === 'link' && !WITH_OBJECT.test(bare)) return undefined
  if (voice === 'button' && THING.test(bare)) return risk
  return ABOUT.test(bare) || (RECORD.test(bare) && !/^(?:发送|传送|发布)信息|[到至给]/.test(bare)) ? undefined : risk
}

const inQuestion = riskFinder(
  VERBS,
  (verb) => `(?<![已未不]|取消|放弃|不会|不会被|已被|已经)${verb}(?!成功|失败|时间|方式|记录\\S)`,
)

export const chinese: Language = {
  ofName(given, voice) {
    const name = simplified(given)
    if (NO_ACT.test(name)) return undefined
    return name
      .split(CLAUSE_BREAK)
      .values()
      .map((clause) => ofClause(clause, voice))
      .find(Boolean)
  },
  ofQuestion: (question) => (/验证码/.test(simplified(question)) ? undefined : inQuestion(simplified(question))),
  assent: /^(?:[确確] ?[定认認]|是的?|好的?|[继繼] ?[续續]|提 ?交|送 ?出)$/,
}
