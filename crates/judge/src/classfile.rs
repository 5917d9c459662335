//! Just enough of the Java class file format (JVM specification, chapter 4) to find `main`, list
//! what a class uses, and point some of those uses elsewhere.
//!
//! A library's parser would check the whole file, and so could refuse the classes of a newer JDK.

use std::borrow::Cow;
use std::ops::Range;

const PUBLIC_STATIC: u16 = 0x0001 | 0x0008;
const PRIVATE: u16 = 0x0002;
/// The major version of a class file is the version of Java plus this.
const JAVA_0: u16 = 44;

// Offsets in the file.
const MINOR_VERSION_AT: usize = 4;
const MAJOR_VERSION_AT: usize = 6;
const POOL_COUNT_AT: usize = 8;

// Tags of constants.
const UTF8: u8 = 1;
const CLASS: u8 = 7;
const STRING: u8 = 8;
const FIELD_OR_METHOD: [u8; 3] = [9, 10, 11];

#[derive(Debug, Default)]
pub struct Class {
    bytes: Vec<u8>,
    /// The tag of each constant and where its body is, by the index that the file uses for it.
    pool: Vec<(u8, Range<usize>)>,
    pool_end: usize,
    /// The name with its package, as in `boj/Main$Fish`.
    pub name: String,
    /// The name of the class that it extends.
    pub parent: String,
    /// The best `main` that it declares itself.
    pub main: Option<Main>,
}

/// The kinds of `main` method, the most portable first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Main {
    /// `public static void main(String[])`.
    Classic,
    /// One that is not public, not static or has no parameter. A private one does not count.
    Flexible,
}

/// A field or method that a class refers to.
#[derive(Debug)]
pub struct Member<'a> {
    pub owner: Cow<'a, str>,
    pub name: Cow<'a, str>,
    /// Where in the file the index of its owner is.
    owner_at: usize,
}

impl Class {
    /// Fails on anything that it does not understand.
    pub fn parse(bytes: Vec<u8>) -> Option<Self> {
        let mut class = Self {
            bytes,
            ..Self::default()
        };
        class.read_pool()?;
        // The pool is followed by the flags, the class, its parent, and the number of interfaces.
        let header = class.pool_end;
        class.name = class.class_name(header + 2)?.into();
        class.parent = class.class_name(header + 4).unwrap_or_default().into();
        let mut at = header + 8 + 2 * usize::from(class.u16(header + 6)?);
        let _fields = class.declarations(&mut at)?;
        let methods = class.declarations(&mut at)?;
        class.main = methods.into_iter().filter_map(|at| class.as_main(at)).min();
        Some(class)
    }

    /// Whether it needs the preview features of its version of Java.
    pub fn uses_preview(&self) -> bool {
        self.u16(MINOR_VERSION_AT) == Some(u16::MAX)
    }

    /// Whether the JVM that it was compiled for can start a [`Main::Flexible`].
    pub fn allows_flexible_main(&self) -> bool {
        self.u16(MAJOR_VERSION_AT) >= Some(JAVA_0 + if self.uses_preview() { 21 } else { 25 })
    }

    /// Every field and method that the code uses, its own included.
    pub fn members(&self) -> impl Iterator<Item = Member<'_>> {
        self.bodies(&FIELD_OR_METHOD).filter_map(|body| {
            let name_and_type = self.constant(body.start + 2)?;
            Some(Member {
                owner: self.class_name(body.start)?,
                name: self.text(name_and_type.start)?,
                owner_at: body.start,
            })
        })
    }

    /// Whether the class has `name` anywhere, even just in a `catch`.
    pub fn mentions(&self, name: &str) -> bool {
        (self.bodies(&[UTF8])).any(|body| self.bytes[body][2..] == *name.as_bytes())
    }

    /// Every string literal.
    pub fn strings(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (self.bodies(&[STRING])).filter_map(|body| self.text(body.start))
    }

    /// The class file, with the `chosen` members looked up in `new_owner` instead.
    ///
    /// Only the constant pool changes, at its end, so all code and indexes stay valid.
    pub fn redirect(&self, chosen: impl Fn(&Member) -> bool, new_owner: &str) -> Option<Vec<u8>> {
        let count = u16::try_from(self.pool.len() + 2).ok()?;
        let (name_index, class_index) = (count - 2, count - 1);
        let mut bytes = self.bytes[..self.pool_end].to_vec();
        bytes[POOL_COUNT_AT..][..2].copy_from_slice(&count.to_be_bytes());
        for member in self.members().filter(chosen) {
            bytes[member.owner_at..][..2].copy_from_slice(&class_index.to_be_bytes());
        }
        bytes.push(UTF8);
        bytes.extend(u16::try_from(new_owner.len()).ok()?.to_be_bytes());
        bytes.extend(new_owner.bytes());
        bytes.push(CLASS);
        bytes.extend(name_index.to_be_bytes());
        bytes.extend(&self.bytes[self.pool_end..]);
        Some(bytes)
    }

    fn read_pool(&mut self) -> Option<()> {
        let mut at = POOL_COUNT_AT + 2;
        // No constant has the index 0, and a `long` or a `double` takes up two indexes.
        self.pool.push(Default::default());
        while self.pool.len() < self.u16(POOL_COUNT_AT)?.into() {
            let tag = *self.bytes.get(at)?;
            // The other tags are those of table 4.4-B of the specification.
            let length = match tag {
                UTF8 => 2 + usize::from(self.u16(at + 1)?),
                CLASS | STRING | 16 | 19 | 20 => 2,
                15 => 3,
                3 | 4 | 9..=12 | 17 | 18 => 4,
                5 | 6 => 8,
                _ => return None,
            };
            self.pool.push((tag, at + 1..at + 1 + length));
            self.pool
                .extend(matches!(tag, 5 | 6).then(Default::default));
            at += 1 + length;
        }
        self.pool_end = at;
        Some(())
    }

    /// Where each entry starts in the table of fields or methods at `at`, which is moved past it.
    /// An entry is its flags, its name, its type and its attributes.
    fn declarations(&self, at: &mut usize) -> Option<Vec<usize>> {
        let (count, mut starts) = (self.u16(*at)?, Vec::new());
        *at += 2;
        for _ in 0..count {
            starts.push(*at);
            let attributes = self.u16(*at + 6)?;
            *at += 8;
            for _ in 0..attributes {
                let length = u32::from_be_bytes(*self.bytes.get(*at + 2..)?.first_chunk()?);
                *at += 6 + length as usize;
            }
        }
        Some(starts)
    }

    /// The kind of `main` that the method declared at `at` is, if it is one.
    fn as_main(&self, at: usize) -> Option<Main> {
        let flags = self.u16(at)?;
        match (&*self.text(at + 2)?, &*self.text(at + 4)?) {
            ("main", "([Ljava/lang/String;)V") if flags & PUBLIC_STATIC == PUBLIC_STATIC => {
                Some(Main::Classic)
            }
            ("main", "([Ljava/lang/String;)V" | "()V") if flags & PRIVATE == 0 => {
                Some(Main::Flexible)
            }
            _ => None,
        }
    }

    fn bodies(&self, tags: &'static [u8]) -> impl Iterator<Item = Range<usize>> {
        let chosen = self.pool.iter().filter(|(tag, _)| tags.contains(tag));
        chosen.map(|(_, body)| body.clone())
    }

    fn u16(&self, at: usize) -> Option<u16> {
        Some(u16::from_be_bytes(*self.bytes.get(at..)?.first_chunk()?))
    }

    /// The body of the constant whose index stands at `at`. The next two take `at` likewise.
    fn constant(&self, at: usize) -> Option<Range<usize>> {
        Some(self.pool.get(usize::from(self.u16(at)?))?.1.clone())
    }

    fn text(&self, at: usize) -> Option<Cow<'_, str>> {
        let after_length = self.bytes.get(self.constant(at)?)?.get(2..)?;
        Some(String::from_utf8_lossy(after_length))
    }

    fn class_name(&self, at: usize) -> Option<Cow<'_, str>> {
        self.text(self.constant(at)?.start)
    }
}
