//! Just enough of the Java class file format (JVM specification, chapter 4) to find `main`, list
//! what a class uses, and point some of those uses elsewhere.

const PUBLIC_STATIC: u16 = 0x0001 | 0x0008;
const PRIVATE: u16 = 0x0002;
const VERSION_AT: usize = 4;
/// The major version of a class file is the version of Java plus this.
const JAVA_0: u16 = 44;
const POOL_COUNT_AT: usize = 8;
const UTF8: u8 = 1;
const CLASS: u8 = 7;

#[derive(Debug)]
pub struct Class {
    bytes: Vec<u8>,
    pool: Vec<Constant>,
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
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    pub owner: &'a str,
    pub name: &'a str,
    /// Where in the file the index of its owner is.
    owner_at: usize,
}

#[derive(Debug)]
enum Constant {
    Text(String),
    Class {
        name: u16,
    },
    String {
        text: u16,
    },
    Member {
        owner: u16,
        owner_at: usize,
        signature: u16,
    },
    Signature {
        name: u16,
    },
    Other,
}

impl Class {
    /// Fails on anything that it does not understand.
    pub fn parse(bytes: Vec<u8>) -> Option<Self> {
        let mut reader = Reader {
            bytes: &bytes,
            at: POOL_COUNT_AT,
        };
        let pool = reader.pool()?;
        let pool_end = reader.at;
        let (_flags, this, parent) = (reader.u16()?, reader.u16()?, reader.u16()?);
        let interfaces = reader.u16()?;
        reader.take(2 * usize::from(interfaces))?;
        let (_fields, methods) = (reader.declarations()?, reader.declarations()?);

        let mut class = Self {
            bytes,
            pool,
            pool_end,
            name: String::new(),
            parent: String::new(),
            main: None,
        };
        class.name = class.class_name(this)?.to_owned();
        class.parent = class.class_name(parent).unwrap_or_default().to_owned();
        let as_main = |[flags, name, descriptor]: [u16; 3]| match (
            class.text(name)?,
            class.text(descriptor)?,
        ) {
            ("main", "([Ljava/lang/String;)V") if flags & PUBLIC_STATIC == PUBLIC_STATIC => {
                Some(Main::Classic)
            }
            ("main", "([Ljava/lang/String;)V" | "()V") if flags & PRIVATE == 0 => {
                Some(Main::Flexible)
            }
            _ => None,
        };
        class.main = methods.into_iter().filter_map(as_main).min();
        Some(class)
    }

    /// The minor and the major version of the file.
    fn version(&self) -> [u16; 2] {
        [VERSION_AT, VERSION_AT + 2]
            .map(|at| u16::from_be_bytes([self.bytes[at], self.bytes[at + 1]]))
    }

    /// Whether it needs the preview features of its version of Java.
    pub fn uses_preview(&self) -> bool {
        self.version()[0] == u16::MAX
    }

    /// Whether the JVM that it was compiled for can start a [`Main::Flexible`].
    pub fn allows_flexible_main(&self) -> bool {
        self.version()[1] >= JAVA_0 + if self.uses_preview() { 21 } else { 25 }
    }

    /// Every field and method that the code uses, its own included.
    pub fn members(&self) -> impl Iterator<Item = Member<'_>> {
        self.pool.iter().filter_map(|constant| {
            let &Constant::Member {
                owner,
                owner_at,
                signature,
            } = constant
            else {
                return None;
            };
            let &Constant::Signature { name } = self.pool.get(usize::from(signature))? else {
                return None;
            };
            Some(Member {
                owner: self.class_name(owner)?,
                name: self.text(name)?,
                owner_at,
            })
        })
    }

    /// Whether the class has `name` anywhere, even just in a `catch`.
    pub fn mentions(&self, name: &str) -> bool {
        self.pool
            .iter()
            .any(|constant| matches!(constant, Constant::Text(text) if text == name))
    }

    /// Every string literal.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.pool.iter().filter_map(|constant| match constant {
            Constant::String { text } => self.text(*text),
            _ => None,
        })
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

    fn text(&self, index: u16) -> Option<&str> {
        match self.pool.get(usize::from(index))? {
            Constant::Text(text) => Some(text),
            _ => None,
        }
    }

    fn class_name(&self, index: u16) -> Option<&str> {
        match self.pool.get(usize::from(index))? {
            Constant::Class { name } => self.text(*name),
            _ => None,
        }
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let taken = self.bytes.get(self.at..)?.get(..length)?;
        self.at += length;
        Some(taken)
    }

    fn u16(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?))
    }

    /// The constants, indexed as the file indexes them: from 1, and two places for a wide number.
    fn pool(&mut self) -> Option<Vec<Constant>> {
        let count = self.u16()?;
        let mut pool = vec![Constant::Other];
        while pool.len() < usize::from(count) {
            let tag = self.take(1)?[0];
            let constant = match tag {
                UTF8 => {
                    let length = self.u16()?;
                    Constant::Text(String::from_utf8_lossy(self.take(length.into())?).into_owned())
                }
                CLASS => Constant::Class { name: self.u16()? },
                8 => Constant::String { text: self.u16()? },
                9..=11 => Constant::Member {
                    owner_at: self.at,
                    owner: self.u16()?,
                    signature: self.u16()?,
                },
                12 => {
                    let (name, _descriptor) = (self.u16()?, self.u16()?);
                    Constant::Signature { name }
                }
                5 | 6 => {
                    pool.push(Constant::Other);
                    self.take(8).map(|_| Constant::Other)?
                }
                3 | 4 | 17 | 18 => self.take(4).map(|_| Constant::Other)?,
                15 => self.take(3).map(|_| Constant::Other)?,
                16 | 19 | 20 => self.take(2).map(|_| Constant::Other)?,
                _ => return None,
            };
            pool.push(constant);
        }
        Some(pool)
    }

    /// The flags, name and descriptor of each entry in a table of fields or methods.
    fn declarations(&mut self) -> Option<Vec<[u16; 3]>> {
        let mut declarations = Vec::new();
        for _ in 0..self.u16()? {
            declarations.push([self.u16()?, self.u16()?, self.u16()?]);
            for _attribute in 0..self.u16()? {
                let _name = self.u16()?;
                let length = u32::from_be_bytes(self.take(4)?.try_into().ok()?);
                self.take(length as usize)?;
            }
        }
        Some(declarations)
    }
}
