"""The procedures of each ROM OPX by ordinal, from 1, to name one that the emulator lacks."""

_NAMES = {
    "BMP": """
        BITMAPLOAD& BITMAPUNLOAD BITMAPDISPLAYMODE& SPRITECREATE& SPRITEAPPEND SPRITECHANGE
        SPRITEDRAW SPRITEPOS SPRITEDELETE SPRITEUSE
    """,
    "DATE": """
        DTNewDateTime& DTDeleteDateTime DTYear& DTMonth& DTDay& DTHour& DTMinute& DTSecond& DTMicro&
        DTSetYear DTSetMonth DTSetDay DTSetHour DTSetMinute DTSetSecond DTSetMicro DTNow&
        DTDateTimeDiff DTYearsDiff& DTMonthsDiff& DTDaysDiff& DTHoursDiff& DTMinutesDiff&
        DTSecsDiff& DTMicrosDiff& DTWeekNoInYear& DTDayNoInYear& DTDayNoInWeek& DTDaysInMonth&
        DTSetHomeTime LCCountryCode& LCDecimalSeparator$ LCSetClockFormat LCClockFormat&
        LCStartOfWeek& LCThousandsSeparator$
    """,
    "DBASE": """
        DbAddField DbAddFieldTrunc DbCreateIndex DbDeleteKey DbDropIndex DbGetFieldCount&
        DbGetFieldName$ DbGetFieldType& DbIsDamaged& DbIsUnique& DbMakeUnique DbNewKey& DbRecover
        DbSetComparison
    """,
    "PRINTER": """
        SendStringToPrinter InsertString SendNewParaToPrinter InsertNewPara SendSpecialCharToPrinter
        InsertSpecialChar SetAlignment InitialiseParaFormat SetLocalParaFormat SetGlobalParaFormat
        RemoveSpecificParaFormat SetFontName SetFontHeight SetFontPosition SetFontWeight
        SetFontPosture SetFontStrikethrough SetFontUnderline SetGlobalCharFormat
        RemoveSpecificCharFormat SendBitmapToPrinter InsertBitmap SendScaledBitmapToPrinter
        InsertScaledBitmap PrinterDocLength& SendRichTextToPrinter ResetPrinting PageSetupDialog
        PrintPreviewDialog PrintRangeDialog PrintDialog SendBufferToPrinter
    """,
    "SYSTEM": """
        BackLightOn& SetBackLightOn SetBackLightOnTime SetBacklightBehavior IsBacklightPresent&
        SetAutoSwitchOffBehavior SetAutoSwitchOffTime SetActive ResetAutoSwitchOffTimer SwitchOff
        SetSoundEnabled SetSoundDriverEnabled SetKeyClickEnabled SetPointerClickEnabled
        SetDisplayContrast MaxDisplayContrast& IsReadOnly& IsHidden& IsSystem& SetReadOnly
        SetHiddenFile SetSystemFile VolumeSize& VolumeSpaceFree& VolumeUniqueID& MediaType&
        GetFileTime SetFileTime DisplayTaskList SetComputeMode RunApp& RunExe& LogonToThread
        TerminateCurrentProcess TerminateProcess KillCurrentProcess KillProcess PlaySound PlaySoundA
        StopSound& Mod& XOR& LoadRsc& UnLoadRsc ReadRsc$ ReadRscLong& CheckUid$ SetPointerGrabOn
        MachineName$ MachineUniqueId EndTask& KillTask& GetThreadIdFromOpenDoc&
        GetThreadIdFromAppUid& SetForeground SetBackground SetForegroundByThread&
        SetBackgroundByThread& GetNextWindowGroupName$ GetNextWindowId& SendKeyEventToApp&
        IrDAConnectToSend& IrDAConnectToReceive IrDAWrite IrDARead$ IrDAReadA IrDAWaitForDisconnect
        IrDADisconnect MainBatteryStatus& BackupBatteryStatus& CaptureKey& CancelCaptureKey
        SetPointerCapture ClaimPointerGrab OpenFileDialog$ CreateFileDialog$ SaveAsFileDialog$
        IsExternalPowerPresent&
    """,
}


def opx_procedure_name(opx: str, ordinal: int) -> str:
    names = dict(enumerate(_NAMES.get(opx.upper(), "").split(), 1))
    return f"{names[ordinal]}:" if ordinal in names else f"Procedure {ordinal}"
