// Gives a comment and marks to everyone who made the same mistake.

function openGiving() {
  const dialog = $("#give");
  if (dialog) {
    listMarksToGive();
    $("textarea", dialog).value ||= $("#comment").value;
    dialog.showModal();
    focusAtEnd($("textarea", dialog));
  }
}

// A manual mark is about this student's own work, so it is offered but not ticked.
function listMarksToGive() {
  const { exercise } = $("#give [name=group]:checked").dataset;
  const boxes = $$("#desk .mark").filter((box) => box.dataset.exercise === exercise && box.value);
  const labels = boxes.map((box) => {
    const tick = Object.assign(document.createElement("input"), { type: "checkbox", value: box.value });
    tick.name = box.dataset.field;
    tick.checked = !box.classList.contains("manual");
    const label = document.createElement("label");
    label.append(tick, `${box.ariaLabel} = ${box.value}`);
    return label;
  });
  $("#marks-to-give").replaceChildren(...labels);
}

async function give(form) {
  const { group, ...values } = Object.fromEntries(new FormData(form));
  const student = openKey;
  try {
    await saveAll();
    const reply = await ask("give", { body: { student, others: group.split("/"), values } });
    form.closest("dialog").close();
    takeReply(student, reply);
    putDesk(student, parsed(reply.desk));
    toast(reply.summary);
  } catch (error) {
    $("p small", form).textContent = error.message;
  }
}

