// Looking things up on the page. What is not there gives an empty answer.

export const find = (selector) => document.querySelector(selector);
export const byId = (id) => document.getElementById(id);
export const textOf = (selector) => (find(selector) || { textContent: "" }).textContent;
export const dataOf = (selector) => (find(selector) || { dataset: {} }).dataset;
