import { htmlPage } from './html.ts'

/** By each field's label. */
export const ANSWERS = {
  'First name': 'Ada',
  'Last name': 'Lovelace',
  Email: 'ada@example.test',
  Phone: '020 7946 0958',
  Company: 'Analytical Engines',
  Street: '12 Harbour Road',
  City: '杭州',
  Postcode: '310000',
}
export const CHECKBOX = 'Accept the terms'
// A button that pays or sends would wait for a person's approval.
export const SUBMIT = 'Submit'
export const THANKS = 'Thank you for your order'

const field = (label: string, index: number): string =>
  `<p><label for="field${index}">${label}</label> <input id="field${index}" name="${label}"></p>`

export const formPage = htmlPage(
  'Order',
  `<h1>Order</h1><form method="post">${Object.keys(ANSWERS).map(field).join('')}
  <p><input type="checkbox" id="terms" name="${CHECKBOX}"> <label for="terms">${CHECKBOX}</label></p>
  <button>${SUBMIT}</button></form>`,
)

export const thanksPage = htmlPage('Ordered', `<h1>${THANKS}</h1>`)
