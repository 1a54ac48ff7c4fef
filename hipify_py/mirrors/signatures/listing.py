"""Signatures and their changes as JSON fields and findings."""

from hipify_py.findings import Finding
from hipify_py.mirrors.results import place_of
from hipify_py.mirrors.signatures.history import Change
from hipify_py.semantics.signatures.reading import Signature


def path_of(signature: Signature) -> str:
    return signature.inventory.source.path


def _line(signature: Signature) -> int:
    return place_of(signature.inventory, signature.item).line


def signature_fields(signature: Signature) -> dict[str, object]:
    return {
        "path": path_of(signature),
        "line": _line(signature),
        "symbol": signature.item.name,
        "kernel": signature.item.is_kernel,
        "signature": signature.text,
    }


def change_fields(change: Change) -> dict[str, object]:
    return {
        "path": path_of(change.signature),
        "symbol": change.signature.item.name,
        "change": change.kind,
        "old": change.old and change.old.text,
        "new": change.new and change.new.text,
        "mirror_followed": change.mirror,
        "header_followed": change.header,
    }


def before_and_after(change: Change) -> list[str]:
    return [f"{sign} {each.text}" for sign, each in (("-", change.old), ("+", change.new)) if each]


def change_finding(change: Change) -> Finding:
    signature = change.signature
    behind = [name for name in ("mirror", "header") if getattr(change, name) is False]
    message = f"{signature.item.label} was {change.kind}"
    message += (
        f", and the {' and the '.join(behind)} did not follow. Make the same change there."
        if behind
        else "."
    )
    return Finding(
        code="signature-not-followed" if behind else "signature-changed",
        severity="error" if behind else "note",
        path=path_of(signature),
        line=_line(signature) if change.new else 1,
        message="\n".join((message, *before_and_after(change))),
        symbol=signature.item.name,
    )
