"""What prompted agents share: the numbered transcript, template files and portable schemas."""
