//! Makes `cin >> a[i]` show an index that is one too large.
//!
//! No check sees that by itself: a reference may point just past an array, and the write happens
//! in the standard library, which was built without checks. So the linker routes each of GNU's
//! reading functions through one that looks at the destination first.

use std::fmt::Write;

use crate::recipe::Recipe;

/// The types that are read, by their letters in a linker's names.
const TYPES: [(char, &str); 12] = [
    ('b', "bool"),
    ('s', "short"),
    ('t', "unsigned short"),
    ('i', "int"),
    ('j', "unsigned"),
    ('l', "long"),
    ('m', "unsigned long"),
    ('x', "long long"),
    ('y', "unsigned long long"),
    ('f', "float"),
    ('d', "double"),
    ('e', "long double"),
];
const READ_CHAR: &str = "_ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_RS3_";

/// Adds the checking functions to `recipe`.
pub fn add_checks(recipe: &mut Recipe) {
    let numbers = TYPES.iter().flat_map(|&(letter, kind)| {
        let operator = format!("_ZNSirsER{letter}");
        let inlined = format!("_ZNSi10_M_extractI{letter}EERSiRT_");
        [(operator, kind), (inlined, kind)]
    });
    let mut code =
        "extern \"C\" {\nvoid *__asan_region_is_poisoned(void *, __SIZE_TYPE__);\n".to_owned();
    let mut flag = "-Wl".to_owned();
    for (name, kind) in numbers.chain([(READ_CHAR.to_owned(), "char")]) {
        // The declaration is weak, since not every library has each of them.
        let _ = writeln!(
            code,
            "__attribute__((weak)) void *__real_{name}(void *, {kind} *);\n\
             __attribute__((used, externally_visible)) void *__wrap_{name}(void *in, {kind} *to) {{\n\
             if (__asan_region_is_poisoned(to, sizeof *to)) *(volatile {kind} *) to = 0;\n\
             return __real_{name}(in, to);\n}}"
        );
        let _ = write!(flag, ",--wrap={name}");
    }
    let own = recipe.prelude.take().unwrap_or_default();
    recipe.prelude = Some(format!("#ifdef __cplusplus\n{code}}}\n#endif\n{own}"));
    recipe.flags.push(flag);
}
