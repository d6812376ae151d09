import { fill } from "../dom.js";
import { Evaluation } from "../engine/evaluation.js";
import { calculatorForm } from "./form.js";

export function mountCalculator(host, rules, settings) {
  fill(host, calculatorForm(new Evaluation(rules), settings.calculator));
}
