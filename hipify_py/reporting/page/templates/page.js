// The page works without this script, which adds the filter and follows links into closed files.
const files = [...document.querySelectorAll(".file")];
const [path, unfinished, matches] = ["path", "unfinished", "matches"].map((id) =>
  document.getElementById(id),
);

function filter() {
  const wanted = path.value.trim().toLowerCase();
  for (const file of files) {
    const name = file.querySelector(".path").textContent.toLowerCase();
    file.hidden = !name.includes(wanted) || (unfinished.checked && file.dataset.state === "ready");
  }
  matches.value = `${files.filter((file) => !file.hidden).length} of ${files.length}`;
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const file = target?.closest(".file");
  if (file) {
    file.hidden = false;
    file.open = true;
    target.scrollIntoView();
  }
}

if (files.length > 1) {
  path.parentNode.hidden = false;
  path.parentNode.addEventListener("input", filter);
  filter();
}
addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);
