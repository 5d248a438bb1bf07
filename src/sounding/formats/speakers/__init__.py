"""Who is speaking, and which speaker is the patient."""

from sounding.formats.speakers.roles import UnknownPatientError, require_patient

__all__ = ["UnknownPatientError", "require_patient"]
