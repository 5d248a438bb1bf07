"""Patients to interview: scripted, published by the WiseMind authors, or played by a language model."""
