// Fetches a secret into its place, which keeps what has been typed. Without this, the link loads a new page.
addEventListener("click", async (event) => {
  const link = event.target.closest("a.secret");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  const html = await fetch(link.href).then((answer) => answer.text(), () => "");
  const opened = new DOMParser().parseFromString(html, "text/html").getElementById(link.id);
  if (!opened) return location.assign(link.href);
  link.replaceWith(opened);
  opened.querySelector("summary").focus({ preventScroll: true });
});
