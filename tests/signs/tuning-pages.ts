import { each, mark, type Samples } from './measure.ts'

const field = (label: string, name: string, reworded = label, isTarget = true): string =>
  `<div class="field"><label for="${name}" data-reworded="${reworded}">${label}</label>
   <input id="${name}" name="${name}" class="input" ${mark(isTarget, 'fill')}><small>Shown on your invoices</small></div>`

const address = (kind: string): string =>
  `<fieldset class="box"><legend>${kind} address</legend><div data-any-order>
   ${field('Street', `${kind}_street`, 'Street address', false)}${field('City', `${kind}_city`, 'Town or city')}
   ${field('ZIP', `${kind}_zip`, 'Postal code', kind === 'Shipping')}</div></fieldset>`

const ORDERS = [
  ['1001', 'Ada Byron', ''],
  ['10012', 'Ada Byron', '1001'],
  ['1002', 'Lin Wei', ''],
  ['1003', 'Omar Aziz', '1002'],
]
const icon = (path: string): string => `<svg width="16" height="16"><path d="${path}"/></svg>`

/** The pages on which the rules were worked out. */
export const TUNING_PAGES: Samples = {
  checkout: {
    html: `<h1>Checkout</h1><form id="checkout"><div data-any-order>${field('Email', 'email', 'Email address')}
      ${field('Name', 'full_name', 'Full name')}${address('Billing')}${address('Shipping')}</div>
      <label><input type="checkbox" name="terms" data-target><span data-reworded="I agree to the terms">I accept the terms</span></label>
      <label><input type="checkbox" name="news">Send me offers</label>
      <div class="actions" data-any-order><button id="b1" class="btn" data-target data-reworded="Save changes" data-instead="Save and publish">Save</button>
      <button id="b2" class="btn">Save draft</button><button id="b3" class="btn" data-target data-instead="Cancel order">Cancel</button></div></form>`,
  },
  orders: {
    html: `<h2 data-reworded="Your orders">Orders</h2><input id="q" placeholder="Search orders" data-reworded="Search your orders…" data-target="fill">
      <table id="orders"><thead><tr><th></th><th>Order</th><th>Customer</th><th>Replaces</th><th>Status</th><th>Qty</th><th>Actions</th></tr></thead><tbody>
      ${each(
        ORDERS,
        (
          [order, customer, replaces],
          index,
        ) => `<tr data-item class="row"><td><input type="checkbox" ${mark(index === 2)}></td>
        <td><a href="/orders/${order}" ${mark(index === 0)}>${order}</a></td><td>${customer}</td><td>${replaces}</td><td data-later="Paid">Pending</td>
        <td><input size="3" name="qty[${index}]" ${mark(index === 2, 'fill')}></td>
        <td><button class="btn ship" id="ship-${index}" data-reworded="Ship order" data-instead="Ship all" ${mark(index % 2 === 0)}>Ship</button>
        <button class="btn">${icon('M0 0h9v9z')}</button><button class="btn" ${mark(index === 1)}>${icon('M2 2h12v12H2z')}</button></td></tr>`,
      )}</tbody></table>`,
  },
  plans: {
    html: `<h2>Plans</h2><div class="grid" data-any-order>${each(
      ['Pro', 'Pro Plus', 'Starter'],
      (
        plan,
        index,
      ) => `<div class="card" data-item><h3>${plan}</h3><p data-later="Now with more room for your growing team">All that a team of ${index + 2} needs to get going</p>
        <div class="foot"><span data-later="$49">$${index + 1}9</span><button class="btn" data-reworded="Buy now" ${mark(index < 2)}>Buy</button>
        <a href="/plans/${index}" ${mark(index === 2)}>Details</a></div></div>`,
    )}</div>`,
  },
  people: {
    html: `<p>Last seen: <span>Mara Holt</span></p><div id="people" data-any-order>${each(
      ['Mara Holt', 'Mara Holter', 'Jon Reyes'],
      (
        name,
        index,
      ) => `<div data-item><div><span>${name}</span> <span>Editor</span> <span data-later="just now">${index + 2} days ago</span></div>
        <div><span class="link" style="cursor:pointer" ${mark(index === 0)}>Invite</span> <button ${mark(index !== 1)} data-instead="Unblock">Block</button></div></div>`,
    )}</div>`,
  },
  dialog: {
    html: `<button id="save">Save</button><label>Title <input name="filter"></label>
      <div role="dialog" aria-labelledby="t" class="modal"><div class="head"><h2 id="t" data-reworded="Edit this project">Edit project</h2><button aria-label="Close" data-target>×</button></div>
      <div data-any-order>${field('Title', 'title', 'Project title')}<div class="field"><span data-reworded="Notes (optional)">Notes</span><textarea data-target="fill"></textarea></div></div>
      <div data-any-order><button class="btn">Cancel</button><button class="btn primary" data-target data-reworded="Save changes" data-instead="Save as copy">Save</button></div></div>`,
  },
  settings: {
    html: `<nav data-any-order><a href="/home">Home</a> <a href="/billing" data-target>Billing</a> <a href="/inbox" data-target data-later="Inbox (4)">Inbox (3)</a></nav>
      <main data-any-order>${each(
        ['Profile', 'Security', 'Billing'],
        (
          part,
          index,
        ) => `<section class="panel" data-item><h2 data-reworded="${part} settings">${part}</h2>${field(`${part} contact`, `contact_${part}`, undefined, index === 0)}
        <button class="btn" ${mark(index > 0)}>Update</button></section>`,
      )}</main><footer><a href="/billing/help">Billing</a></footer>`,
  },
  goods: {
    inFrame: true,
    html: `<form class="el-form" data-any-order>${each(
      [
        ['商品名称', '名称'],
        ['商品编号', '商品编码'],
      ],
      ([
        label,
        reworded,
      ]) => `<div class="el-form-item"><label class="el-form-item__label" data-reworded="${reworded}：">${label}</label><div class="el-form-item__content">
        <div class="el-input"><input class="el-input__inner" placeholder="请输入${label}" data-target="fill"></div></div></div>`,
    )}<button class="el-button" data-target><span data-reworded="搜索">查 询</span></button><button class="el-button"><span>重 置</span></button></form>
      <div class="el-table"><div class="el-table__header-wrapper"><table><thead><tr><th>序号</th><th>商品名称</th><th>规格</th><th>状态</th><th>操作</th></tr></thead></table></div>
      <div class="el-table__body-wrapper"><table><tbody>${each(
        [
          ['龙井茶', '250克'],
          ['龙井茶', '500克'],
          ['龙井茶礼盒', '250克'],
          ['铁观音', '250克'],
        ],
        (
          [name, size],
          index,
        ) => `<tr data-item><td data-later="${index + 5}">${index + 1}</td><td><div class="cell">${name}</div></td><td>${size}</td><td data-later="已下架">已上架</td>
          <td><a data-reworded="修改" ${mark(index === 0)}>编辑</a> <a data-instead="全部复制" ${mark(index > 1)}>复制</a></td></tr>`,
      )}</tbody></table></div></div>`,
  },
  components: {
    html: `<div data-any-order>${each(
      ['web-eu', 'web-us', 'db-eu'],
      (
        host,
        index,
      ) => `<server-card data-item><template shadowrootmode="open"><div class="card"><h4>${host}</h4><span data-later="Offline">Online</span>
        <button class="go" data-instead="Restart all" ${mark(index !== 1)}>Restart</button></div></template></server-card>`,
    )}</div>`,
  },
}
