import { TOTP } from 'otpauth'
import { expect, test } from '../support/fixtures.ts'
import { failureOf, runTemplate } from '../tasks/support.ts'
import { CODE_FORM, codePortal, signingIn } from './code-portal.ts'

const SEED = 'JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP'
const BOXES = `<p>请输入动态验证码</p><form method="post" action="/code"
  oninput="(event.target.nextElementSibling ?? { focus: () => this.submit() }).focus()">
  ${'<input name="code" maxlength="1">'.repeat(6)}</form>`

const isCurrent = (token: string): boolean => new TOTP({ secret: SEED }).validate({ token }) !== null

for (const [kind, page] of Object.entries({ 'a field': CODE_FORM, 'boxes that send themselves': BOXES })) {
  test(`a saved key gives the code for ${kind}`, async ({ hand, serve }) => {
    const { base } = await serve(codePortal(isCurrent, page))
    await hand.must(['secret', 'set', 'PORTAL_KEY', '--totp', '--plain', '--sites', '127.0.0.1'], { stdin: SEED })
    const { values } = await runTemplate(hand, 'auto_login_action', signingIn(base, { totp: 'PORTAL_KEY' }))
    expect(values).toEqual({ heading: 'Orders' })
  })
}

test('without a window, a code that needs a person fails and says so', async ({ hand, serve }) => {
  const { base } = await serve(codePortal(isCurrent))
  expect(await failureOf(hand, 'auto_login_action', signingIn(base))).toMatch(/verification code.*headless/)
})

test("a task's secret goes only to its site", async ({ hand, serve }) => {
  const seen: unknown[] = []
  const { base, other } = await serve({
    '/': `<input onchange="fetch('/typed?' + value)"><button>Go</button>`,
    '/typed': (request, response) => void response.end(String(seen.push(request.url))),
  })
  await hand.must(['secret', 'set', 'PIN', '--plain', '--sites', '127.0.0.1'], { stdin: 'k7Q2x9' })
  const fields = [{ target: 'input', value: { secret: 'PIN' } }]
  expect(await failureOf(hand, 'basic_fill_form', { url: other, fields })).toContain('may not go to')
  const leaking = [{ action: 'gotoAndWait', url: `${other}/typed?{{secret.PIN}}` }]
  expect(await failureOf(hand, 'auto_multi_page', { urls: [base], actions: leaking })).toContain('may not go to')
  const actions = [
    { action: 'fillInput', target: 'input', text: 'a-{{secret.PIN}}' },
    { action: 'click', target: 'button' },
  ]
  await runTemplate(hand, 'auto_multi_page', { urls: [base], actions })
  expect(seen).toEqual(['/typed?a-k7Q2x9'])
})
