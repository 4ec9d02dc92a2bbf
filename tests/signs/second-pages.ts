import { each, mark, type Samples } from './measure.ts'

const antItem = (label: string, id: string, reworded: string, isTarget = true): string =>
  `<div class="ant-form-item"><div class="ant-row"><div class="ant-col ant-form-item-label"><label for="${id}" data-reworded="${reworded}">${label}</label></div>
   <div class="ant-col ant-form-item-control"><span class="ant-input-affix-wrapper"><input id="${id}" class="ant-input" placeholder="请输入" ${mark(isTarget, 'fill')}></span></div></div></div>`

const account = (title: string, action: string, reworded: string): string =>
  `<div class="col" data-item><form action="/${action}"><h2>${title}</h2>
   <p><label><span data-reworded="Your e-mail">Email</span><br><input type="email" name="email" data-target="fill"></label></p>
   <p><label>Nickname<br><input name="nick"></label></p><input type="submit" value="${title}" data-reworded="${reworded}" data-target></form></div>`

/** Written after the first rules, which were then widened for what they missed here. */
export const SECOND_PAGES: Samples = {
  accounts: {
    html: `<div class="row" data-any-order>${account('Sign in', 'session', 'Log in')}${account('Register', 'users', 'Sign up')}</div>`,
  },
  issues: {
    html: `<header><a href="/new" class="ui primary button" data-target data-reworded="Create issue" data-instead="New milestone">New issue</a></header>
      <ul class="issue-list" data-any-order>${each(
        ['Crash on start', 'Crash on start (Windows)', 'Slow export', 'Typo in the footer'],
        (
          title,
          index,
        ) => `<li class="item" data-item><input type="checkbox" class="issue-checkbox" ${mark(index === 0)}>
          <div class="main"><a class="title" href="/issues/${index + 7}" ${mark(index === 2)}>${title}</a>
          <div class="meta"><span>#${index + 7}</span> <span data-later="opened 3 weeks ago">opened ${index + 2} days ago</span> <a href="/u/sam">sam</a></div></div>
          <span class="comments" data-later="9">${index + 1}</span><button class="pin" aria-label="Pin" data-reworded="Pin issue" data-instead="Unpin" ${mark(index < 2)}></button></li>`,
      )}</ul>`,
  },
  invoices: {
    html: `<h2>Invoices</h2><div role="grid"><div role="row">${each(['Invoice', 'Client', 'Due', 'Amount', ''], (name) => `<span role="columnheader">${name} </span>`)}</div>
      <div role="rowgroup" data-any-order>${each(
        ['INV-2027-01', 'INV-2027-011', 'INV-2027-02', 'INV-2027-10'],
        (
          number,
          index,
        ) => `<div role="row" class="grid-row" data-item><span role="gridcell">${number} </span><span role="gridcell">Northwind </span><span role="gridcell">2027-02-0${index + 1} </span>
          <span role="gridcell" data-later="€0.00">€120.00</span><span role="gridcell"><a href="/pdf?n=${number}" data-reworded="Download PDF" ${mark(index === 0)}>Download</a>
          <button data-testid="remind" data-reworded="Remind client" data-instead="Remind everyone" ${mark(index % 2 === 0)}>Remind</button></span></div>`,
      )}</div></div>`,
  },
  cart: {
    html: `<h1>Your cart</h1><div class="lines" data-any-order>${each(
      [
        ['Linen shirt', 'Blue / M'],
        ['Linen shirt', 'Blue / L'],
        ['Wool scarf', 'Grey'],
      ],
      (
        [name, variant],
        index,
      ) => `<div class="line" data-item><div class="about"><strong>${name}</strong><p>${variant}</p></div>
        <div class="stepper"><button>−</button><input aria-label="Quantity" data-reworded="Qty" size="2" ${mark(index === 1, 'fill')}><button ${mark(index === 0)}>+</button></div>
        <span class="price" data-later="£54.00">£27.00</span><a href="#" data-instead="Save for later" ${mark(index === 2)}>Remove</a></div>`,
    )}</div><div class="summary" data-any-order><input name="coupon" placeholder="Discount code" data-reworded="Gift card or discount code" data-target="fill">
      <button id="apply" data-target data-instead="Apply and pay">Apply</button><button id="go" data-target data-reworded="Check out">Checkout</button></div>`,
  },
  preferences: {
    html: `<form><h2 data-reworded="Notification settings">Notifications</h2><div data-any-order>${each(
      ['Comments', 'Mentions', 'Weekly digest'],
      (topic, index) =>
        `<div class="option" data-item><div><span>${topic}</span></div><button type="button" role="switch" aria-checked="false" class="toggle" style="width:30px;height:16px" ${mark(index < 2)}></button></div>`,
    )}</div>${each(
      ['Share usage data?', 'Join the beta?'],
      (
        question,
        index,
      ) => `<fieldset data-item><legend>${question}</legend><div data-any-order><label><input type="radio" name="q${index}" value="y" data-target> Yes</label>
        <label><input type="radio" name="q${index}" value="n"> No</label></div></fieldset>`,
    )}<button type="submit" data-target data-reworded="Update settings" data-instead="Reset">Update</button></form>`,
  },
  customer: {
    html: `<div class="toolbar"><button class="ant-btn"><span>确 定</span></button></div>
      <div class="ant-modal" role="dialog" aria-labelledby="rc_title_3"><div class="ant-modal-header"><div class="ant-modal-title" id="rc_title_3" data-reworded="新建客户">新增客户</div></div>
      <form class="ant-form" data-any-order>${antItem('客户名称', 'basic_name', '客户名称：')}${antItem('手机号', 'basic_mobile', '手机号码')}
      ${antItem('备用手机号', 'basic_spare', '备用手机号码', false)}${antItem('备注', 'basic_remark', '备注（选填）')}</form>
      <div class="ant-modal-footer" data-any-order><button class="ant-btn"><span>取 消</span></button>
      <button class="ant-btn ant-btn-primary" data-target data-reworded="确 认" data-instead="确定并继续">确 定</button></div></div>`,
  },
  refunds: {
    inFrame: true,
    html: `<table class="search"><tr><td>退款单号：</td><td><input name="refundNo" data-target="fill"></td></tr><tr><td data-reworded="买家昵称：">买家：</td><td><input name="buyer" data-target="fill"></td></tr></table>
      <div class="layui-tab"><ul data-any-order><li class="tab" data-target data-later="待审核(8)">待审核(3)</li><li class="tab">已审核(12)</li></ul></div>
      <table class="layui-table"><thead><tr><th>退款单号</th><th>买家</th><th>金额</th><th>申请时间</th><th>操作</th></tr></thead><tbody>${each(
        ['TK20270108001', 'TK20270108002', 'TK202701080011'],
        (
          number,
          index,
        ) => `<tr data-item><td>${number}</td><td>王芳</td><td data-later="¥80.00">¥88.00</td><td>2027-01-08 09:1${index}</td>
          <td><a class="layui-btn" href="javascript:;" data-instead="不通过" data-reworded="审核通过" ${mark(index < 2)}>通过</a> <a class="layui-btn" href="javascript:;" ${mark(index === 2)}>驳回</a></td></tr>`,
      )}</tbody></table>`,
  },
  board: {
    html: `<div class="board" data-any-order>${each(
      [
        ['To do', 'Write the brief', 'Book the room'],
        ['Doing', 'Order badges', 'Write the brief, part 2'],
      ],
      ([column, ...cards], at) =>
        `<section class="column"><h3>${column}</h3><div data-any-order>${each(
          cards,
          (
            card,
            index,
          ) => `<article class="task" data-item><p>${card}</p><footer><span data-later="5 comments">2 comments</span>
          <button title="More"><i class="icon icon-dots">⋯</i></button><button data-instead="Archive all" ${mark(index === at)}>Archive</button></footer></article>`,
        )}</div><button class="add" data-target data-reworded="Add a card">Add card</button></section>`,
    )}</div>`,
  },
  profile: {
    html: `<h1>Profile</h1><div data-any-order>${each(
      [
        ['First name', 'Given name'],
        ['Last name', 'Last name *'],
        ['Company', 'Company (optional)'],
      ],
      ([label, reworded]) =>
        `<ui-field><template shadowrootmode="open"><label for="input" data-reworded="${reworded}">${label}</label><input id="input" data-target="fill"></template></ui-field>`,
    )}</div><div data-any-order><ui-button><template shadowrootmode="open"><button data-target data-instead="Save and close" data-reworded="Save profile">Save</button></template></ui-button>
      <ui-button><template shadowrootmode="open"><button>Discard</button></template></ui-button></div>`,
  },
}
