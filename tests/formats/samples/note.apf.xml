<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="note.sgm" SOURCE="newswire" TYPE="text" ENCODING="UTF-8">
<document DOCID="note">
<entity ID="note-E1" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="note-E1-1" TYPE="NAM">
    <extent><charseq START="9" END="17">Young Zoë</charseq></extent>
    <head><charseq START="15" END="17">Zoë</charseq></head>
  </entity_mention>
  <entity_mention ID="note-E1-2" TYPE="PRO">
    <extent><charseq START="24" END="26">her</charseq></extent>
    <head><charseq START="24" END="26">her</charseq></head>
  </entity_mention>
</entity>
</document>
</source_file>
