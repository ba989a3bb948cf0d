//! Makes a `Criterion` of each `[[criterion]]`, and checks it against those before it.

use super::{
    conflicts::{check_case_keys, check_rules_are_used},
    inherited::Inherited,
    recipes::read_recipes,
    resources::Resources,
};
use crate::model::{Criterion, Mistake, Points, Recipe, Result, Wording};
use crate::pack::{
    checks::required_id,
    keys::{CriterionTable, ExerciseFile, RuleKeys},
};
use crate::reader::{Document, Spans, unknown_name};
use std::{collections::HashSet, sync::Arc};

const MANUAL_KEYS: [&str; 7] = [
    "id", "points", "manual", "gate", "given", "when", "expected",
];

/// Reads every `[[criterion]]`, and reports the file's own mistakes to the document. Fails only if
/// a folder of pairs is at fault.
pub fn read_criteria(
    file: &ExerciseFile,
    resources: &Resources,
    document: &mut Document,
) -> Result<Vec<Criterion>> {
    let inherited = Inherited::default().with_credit(&file.credit, resources, document);
    let mut criteria = Vec::new();
    let mut all_recipes = Vec::new();
    for table in file.criterion.iter().flatten() {
        let criterion = read_criterion(table, &criteria, &inherited, resources, document)?;
        all_recipes.extend(criterion.recipes.iter().cloned());
        criteria.push(criterion);
    }
    if !all_recipes.is_empty() && all_recipes.iter().all(|recipe| recipe.kind.is_rule()) {
        let mistake = Mistake::new("this exercise has only rules, which an empty program may keep")
            .help("add a case that runs the program, and is not hidden");
        document.report(file.spans.of("criterion"), mistake);
    }
    check_shared_rules(&file.credit.rules, &all_recipes, resources, document);
    Ok(criteria)
}

fn read_criterion(
    table: &CriterionTable,
    earlier: &[Criterion],
    above: &Inherited,
    resources: &Resources,
    document: &mut Document,
) -> Result<Criterion> {
    let id = required_id(table.id.as_deref(), &table.spans, document);
    check_id_is_unused(&id, earlier, &table.spans, document);
    check_has_points_and_cases(table, &id, document);
    let builds_on = table.builds_on.clone().unwrap_or_default();
    for base in &builds_on {
        check_base(base, earlier, &table.spans, document);
    }
    let stand_ins = table.stand_ins.clone().unwrap_or_default();
    for path in &stand_ins {
        resources.check_in_support(path, table.spans.of("stand_ins"), document);
    }
    let inherited = above.with_credit(&table.credit, resources, document);
    let recipes = read_cases(table, &id, &inherited, resources, document)?;
    check_shared_rules(&table.credit.rules, &recipes, resources, document);
    Ok(Criterion {
        id,
        points: table.points.unwrap_or_default(),
        wording: Arc::new(wording_of(table, &recipes)),
        gate: table.gate.unwrap_or(false),
        manual: table.manual.unwrap_or(false),
        scoring: inherited.scoring,
        presentation: inherited.presentation,
        builds_on,
        stand_ins,
        recipes,
    })
}

fn wording_of(table: &CriterionTable, recipes: &[Arc<Recipe>]) -> Wording {
    Wording {
        only_rules: !recipes.is_empty() && recipes.iter().all(|recipe| recipe.kind.is_rule()),
        given: table.given.clone(),
        when: table.when.clone(),
        expected: table.expected.clone(),
    }
}

fn read_cases(
    table: &CriterionTable,
    criterion: &str,
    inherited: &Inherited,
    resources: &Resources,
    document: &mut Document,
) -> Result<Vec<Arc<Recipe>>> {
    let mut all_recipes = Vec::new();
    let mut taken_ids = HashSet::new();
    for case in table.case.iter().flatten() {
        check_case_keys(case, document);
        let recipes = read_recipes(case, criterion, inherited, resources, document)?;
        let recipes: Vec<Arc<Recipe>> = recipes.into_iter().map(Arc::new).collect();
        check_rules_are_used(&case.rules, &recipes, document);
        for recipe in &recipes {
            if let Some(id) = claim_ids(recipe, &mut taken_ids) {
                let message = format!("two cases of `{criterion}` are called `{id}`");
                let mistake = Mistake::new(message).help("rename one");
                document.report(case.spans.of("id"), mistake);
            }
        }
        all_recipes.extend(recipes);
    }
    Ok(all_recipes)
}

/// Adds the ids of a recipe's cases to `taken`, and returns the first that was there already. They
/// are compared in lower case: ids name the goldens' files, and some file systems take `A` and `a`
/// for one name.
fn claim_ids(recipe: &Recipe, taken: &mut HashSet<String>) -> Option<String> {
    for id in recipe.case_ids() {
        let id = id.to_lowercase();
        if !id.is_empty() && !taken.insert(id.clone()) {
            return Some(id);
        }
    }
    None
}

fn check_id_is_unused(id: &str, earlier: &[Criterion], spans: &Spans, document: &mut Document) {
    if !id.is_empty() && earlier.iter().any(|other| other.id == id) {
        let mistake = Mistake::new(format!("two criteria are called `{id}`")).help("rename one");
        document.report(spans.of("id"), mistake);
    }
}

fn check_has_points_and_cases(table: &CriterionTable, id: &str, document: &mut Document) {
    let spans = &table.spans;
    if !spans.has("points") {
        let mistake = Mistake::new("`points` is missing").help("add points = 1.0");
        document.report(spans.of("points"), mistake);
    }
    if table.manual == Some(true) {
        check_manual(table, document);
    } else if !spans.has("case") || table.case.as_ref().is_some_and(Vec::is_empty) {
        let mistake = Mistake::new(format!("criterion `{id}` has no cases"))
            .help("add a [[criterion.case]] below it, or manual = true to mark it yourself");
        document.report(spans.of("case"), mistake);
    }
}

fn check_manual(table: &CriterionTable, document: &mut Document) {
    let spans = &table.spans;
    for key in spans.keys().filter(|key| !MANUAL_KEYS.contains(key)) {
        let mistake = Mistake::new(format!("a manual criterion has no use for `{key}`"))
            .help("remove it, or remove `manual`");
        document.report(spans.of(key), mistake);
    }
    if table.points == Some(Points::ZERO) {
        let mistake = Mistake::new("a manual criterion needs some points to give");
        document.report(spans.of("points"), mistake);
    }
}

/// Checks one entry of `builds_on`: it has to name an earlier criterion that has a stand-in.
fn check_base(base: &str, earlier: &[Criterion], spans: &Spans, document: &mut Document) {
    let Some(criterion) = earlier.iter().find(|other| other.id == base) else {
        let message = format!("no earlier criterion is called `{base}`");
        let ids = earlier.iter().map(|other| other.id.as_str());
        document.report(spans.of("builds_on"), unknown_name(message, base, ids));
        return;
    };
    if criterion.stand_ins.is_empty() {
        let mistake = Mistake::new(format!("`{base}` has no stand-in"))
            .help(format!("give `{base}` stand_ins = [\"file in support/\"]"));
        document.report(spans.of("builds_on"), mistake);
    }
}

/// Checks that the rules of a criterion, or of the whole file, are of use to some case. An exercise
/// without a reference is let off: it may be from a public package, which has lost the hidden cases
/// that a rule was for.
fn check_shared_rules(
    rules: &RuleKeys,
    recipes: &[Arc<Recipe>],
    resources: &Resources,
    document: &mut Document,
) {
    if resources.has_reference {
        check_rules_are_used(rules, recipes, document);
    }
}
