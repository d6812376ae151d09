// What a tool's page runs, once the rules of its edition are loaded.
import { mountArmy } from "./army/builder.js";
import { mountCalculator } from "./calculator/page.js";
import { Rules } from "./engine/rules.js";
import { mountLedger } from "./ledger/app.js";
import { mountRoll } from "./roll/page.js";
import { useLabels } from "./tools/words.js";

const MOUNTS = { army: mountArmy, ledger: mountLedger, calculator: mountCalculator, roll: mountRoll };

const [host, data] = [document.getElementById("tool"), window.playaidRules];
const settings = data.tools[host?.dataset.tool];
if (settings) {
  useLabels(window.playaidLabels);
  MOUNTS[settings.kind](host, new Rules(data), settings);
}
