//! The programs of an exercise that a package carries, with their builds.

use super::{
    Engine, Suite,
    program::{Program, pack_source},
    record::reference_of,
};
use crate::model::{Error, Failure, Files, Mistake, Problem, Result};

impl Engine {
    /// Files under `reference/` and `prebuilt/`. When `public`, only what public cases cannot do without.
    pub fn export(&self, suite: &Suite, public: bool) -> Result<Files> {
        let exercise = &*suite.exercise;
        let mut files = Files::new();
        let mut prebuild = |program: &Program| {
            if program.target.is_compiled() && program.target.stands_alone() {
                let failed = |message| {
                    Mistake::new(format!("a program of `{}` does not compile", exercise.id))
                        .showing(Failure {
                            message,
                            ..Problem::DoesNotCompile.into()
                        })
                };
                let built = program.built(self)?.map_err(failed)?;
                files.extend(built.files.iter().map(|(name, data)| {
                    (format!("prebuilt/{}/{name}", program.key()), data.clone())
                }));
            }
            Ok::<_, Error>(())
        };
        let recipes = exercise
            .recipes()
            .filter(|recipe| !(public && recipe.hidden));
        let mut paths: Vec<&String> = recipes
            .flat_map(|recipe| recipe.kind.judge().into_iter().chain(&recipe.generator))
            .collect();
        paths
            .iter()
            .try_for_each(|path| prebuild(&*self.tool(exercise, path)?))?;
        if let Some(source) = reference_of(exercise)?.filter(|_| !public) {
            let reference = self.candidate(exercise, &source, false);
            let kinds: std::collections::BTreeSet<bool> = suite
                .cases
                .iter()
                .flatten()
                .map(|case| !case.input.calls.is_empty())
                .collect();
            kinds
                .into_iter()
                .filter_map(|has_calls| reference.program_for(has_calls))
                .try_for_each(&mut prebuild)?;
            paths.extend(&exercise.reference);
        }
        let mut names: Vec<String> = exercise
            .programs
            .keys()
            .filter(|name| name.starts_with("kit/"))
            .cloned()
            .collect();
        for path in paths {
            names.extend(pack_source(exercise, path)?.origins);
        }
        files.extend(names.iter().filter_map(|name| {
            Some((
                format!("reference/{name}"),
                exercise.programs.get(name)?.clone(),
            ))
        }));
        Ok(files)
    }
}
