"""Printer.opx. There is no printer, so the document is thrown away and the dialogs never open."""

from psion_splitter.emulator._vm.library import Handler, Idle, idle

_COMPOSING = """
ResetPrinting PrinterDocLength& SendStringToPrinter InsertString SendNewParaToPrinter InsertNewPara
SendSpecialCharToPrinter InsertSpecialChar SendBitmapToPrinter InsertBitmap SendBufferToPrinter
SendScaledBitmapToPrinter InsertScaledBitmap SendRichTextToPrinter SetAlignment SetFontName
InitialiseParaFormat SetLocalParaFormat SetGlobalParaFormat RemoveSpecificParaFormat SetFontHeight
SetFontPosition SetFontWeight SetFontPosture SetFontStrikethrough SetFontUnderline
SetGlobalCharFormat RemoveSpecificCharFormat
"""
_DIALOGS = "PageSetupDialog PrintPreviewDialog PrintRangeDialog PrintDialog"

_unprinted = Idle(lambda rt: rt.warn("nothing is printed, as the emulator has no printer"))

PROCEDURES: dict[str, Handler] = {
    **dict.fromkeys(_COMPOSING.split(), idle),
    **dict.fromkeys(_DIALOGS.split(), _unprinted),
}
