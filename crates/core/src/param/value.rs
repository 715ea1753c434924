//! Copying and comparing parameters whose type is not known.

use std::any::Any;
use std::sync::Arc;

use super::Param;

/// A parameter's value, apart from any effect. Cloning shares it.
#[derive(Clone)]
pub struct Value(Arc<dyn Param>);

impl Value {
    /// Holds a value of any of the model's types.
    pub fn new(value: impl Param) -> Self {
        Self(Arc::new(value))
    }

    /// What it holds.
    pub fn get(&self) -> &dyn Param {
        &*self.0
    }
}

/// What every [`Param`] can do, through its `Clone` and `PartialEq`.
pub trait AnyParam: Any + Send + Sync {
    /// A copy.
    fn to_value(&self) -> Value;
    /// Whether `other` is of the same type, and equal.
    fn equals(&self, other: &dyn Param) -> bool;
    /// Becomes a copy of `other`. False, with nothing changed, if that is of another type.
    fn assign(&mut self, other: &dyn Param) -> bool;
}

impl<T: Param + Clone + PartialEq> AnyParam for T {
    fn to_value(&self) -> Value {
        Value::new(self.clone())
    }

    fn equals(&self, other: &dyn Param) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn assign(&mut self, other: &dyn Param) -> bool {
        let Some(other) = (other as &dyn Any).downcast_ref::<Self>() else { return false };
        *self = other.clone();
        true
    }
}
