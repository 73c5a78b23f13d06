// Brackets are slow to type on a phone, so a tap on an effect adds it to the ruling, there to be changed.
addEventListener("click", (event) => {
  const effect = event.target.closest("button.effect");
  if (!effect) return;
  const ruling = effect.form.elements.text;
  ruling.value = `${ruling.value.trimEnd()} ${effect.textContent}`.trimStart();
  ruling.focus();
});
