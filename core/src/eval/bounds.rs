//! The limits that every expression is held to.

use super::Evaluator;
use crate::limits;
use crate::source::Span;
use crate::syntax::{Expr, ExprKind};
use crate::value::{Number, Value};

impl Evaluator<'_> {
    /// Takes one step further in, unless that passes a limit.
    #[inline]
    pub(super) fn deeper(&mut self, span: Span, inside: impl FnOnce(&mut Self) -> Value) -> Value {
        if self.context.depth >= limits::EVALUATION_DEPTH {
            return self.too_deep(span);
        }
        if !self.context.spend(1, span) {
            return Value::failed();
        }
        self.context.depth += 1;
        let value = inside(self);
        self.context.depth -= 1;
        value
    }

    /// The limit that the value of an expression passes.
    #[inline(never)]
    pub(super) fn excess(&mut self, expr: &Expr, value: &Value) -> Option<String> {
        const SMALL: usize = 1 << 10;
        let (mut depth, mut size) = (value.depth(), value.size());
        // A null, an unknown or an empty collection is small itself, and may carry a type that doubles each time.
        if size < SMALL && matches!(expr.kind, ExprKind::Call(_) | ExprKind::Conditional(_)) {
            let ty = value.ty().summary();
            depth = depth.max(ty.depth);
            size = size.max(ty.parts.saturating_mul(limits::ELEMENT_BYTES));
            self.context.spend(size.min(limits::VALUE_BYTES) / limits::ELEMENT_BYTES / limits::STEP_BYTES, expr.span);
        }
        if let Some(bits) = value.as_number().map(Number::bits_in_full).filter(|bits| *bits > SMALL) {
            self.context.spend(bits / 8, expr.span);
        }
        let most = if value.as_str().is_some() { limits::STRING_BYTES } else { limits::VALUE_BYTES };
        if depth > limits::VALUE_DEPTH {
            return Some(format!("This value is more than {} levels deep.", limits::VALUE_DEPTH));
        }
        (size > most).then(|| format!("This value is larger than {} MiB.", most >> 20))
    }

    #[cold]
    fn too_deep(&mut self, span: Span) -> Value {
        self.context.exceed(span, format!("Expressions are evaluated more than {} deep.", limits::EVALUATION_DEPTH))
    }
}
