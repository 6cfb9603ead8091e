// Sends the form so that the table takes the door's place in the browser's history. Otherwise, Back
// after leaving would load this address again, and so sit the guest down again.

const form = document.querySelector("form");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) }).then(
    (answer) => location.replace(answer.url),
    () => form.submit(),
  );
});
