// Starts the page. `byId`, `add`, `say`, `download` and `drawBoard` come from `src/render/html`.

import { startComparing } from "./comparing.js";
import { assets } from "./engine.js";
import { startFaults } from "./faults.js";
import { startInspections } from "./inspection.js";
import { startOpening } from "./opening.js";
import { startPlaying } from "./playing.js";
import { startSaving } from "./saving.js";
import { startSearching } from "./searching.js";
import { startStepping } from "./stepping.js";
import { startSurveys } from "./survey.js";
import { startControls } from "./ui.js";
import { startKeeping } from "./work.js";

byId("licences").textContent = assets.licences;
startControls();
startKeeping();
startSurveys();
startInspections();
startFaults();
startPlaying();
startStepping();
startSearching();
startSaving();
startComparing();
startOpening().then(() => document.body.classList.add("is-ready"));
