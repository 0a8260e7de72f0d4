// An example for each command, written for this page.

/** @type {Record<import("./api.js").Command, import("./api.js").Text[]>} */
export const EXAMPLES = {
  diff: [
    {
      id: "Old terms",
      text: `You may return any bicycle within 30 days of delivery. We pay for the return shipping. Refunds are sent to the card that you paid with.

Every frame has a warranty of five years. The warranty covers cracks and faulty welds. Our workshop services each new bicycle once for free.`,
    },
    {
      id: "New terms",
      text: `Bicycles can be sent back within 14 days of delivery. We do not pay for the return shipping. We send your refund to the card used for the purchase.

All frames come with a five-year warranty. The warranty covers cracks and faulty welds, and rust on steel frames. Racing or jumping voids the guarantee.`,
    },
  ],
  check: [
    {
      id: "Article",
      text: `The town council of Eastmere voted on Tuesday to rebuild the public library, which closed after a flood last spring. The work will cost 4.2 million pounds and take eighteen months. Until then, a van will lend books in the market square on Saturdays.

Volunteers saved about 9,000 books from the water. Two councillors opposed the plan because the new building will stand on the same riverbank.`,
    },
    {
      id: "Summary",
      text: "Eastmere's council has voted to rebuild its flooded library. The work will cost 2.4 million pounds. Volunteers rescued about 9,000 books and dried them in the school gym. A local brewery has promised to pay for a children's wing.",
    },
  ],
};
